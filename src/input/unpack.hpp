// Finds the logs in an input, through any layers of compression and archives. Nothing is written to disk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "input/byte_source.hpp"

namespace buildwhy {

struct UnpackLimits {
  std::size_t members = 10'000;
  std::uint64_t bytes = std::uint64_t{16} << 30;
  std::size_t layers = 8;  // A .tar.gz has two.
};

// Ends the reading of the whole input, where any other InputError may end one member only.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

// The input is a program, an image or the like.
class BinaryError : public InputError {
 public:
  using InputError::InputError;
};

struct LogVisitor {
  // `text` lives for this call. A member's name is `ARCHIVE/MEMBER`. It should let an InputError of `text` pass.
  std::function<void(const std::string& name, ByteSource& text)> on_log;
  // One member is damaged, and the others are still read.
  std::function<void(const InputError& error)> on_damaged_member;
  std::function<void(const BinaryError& error)> on_binary_member;
};

// Throws InputError if the input is binary, damaged, past a limit, or an archive with no log. It may then be unread
// in part.
void unpack(ByteSource& input, const std::string& name, const LogVisitor& visitor, const UnpackLimits& limits = {});

}  // namespace buildwhy
