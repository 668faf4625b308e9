// A stream of bytes: a file, a pipe, or one layer of decompression over another stream.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>

namespace buildwhy {

// Large enough to make a system call's cost vanish, and small enough to stay in a core's cache.
inline constexpr std::size_t kBlockBytes = std::size_t{256} << 10;

// `what()` is one line for the user, and names the input.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  // Waits for at least one byte, but not for a full buffer. Returns 0 at the end, and from then on. Throws InputError
  // once the bytes before the fault have been returned.
  virtual std::size_t read(std::span<char> buffer) = 0;

  // Whether reading only copies bytes. That costs less than handing them over from another core.
  [[nodiscard]] virtual bool is_cheap() const { return false; }
};

// Reads to the end, and keeps nothing.
void drain(ByteSource& source);

}  // namespace buildwhy
