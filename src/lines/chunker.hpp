// Cuts blocks of text into chunks that end where a line does, so that each can be cleaned by itself.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace buildwhy {

// A longer line keeps its start and its end.
inline constexpr std::size_t kMaxLineBytes = 32768;

// Several searches pass over a chunk, so it must fit the processor's cache.
inline constexpr std::size_t kChunkBytes = 65536;

// Cuts a line that is longer than `kMaxLineBytes` to that size.
void drop_middle(std::string& line);

class Chunker {
 public:
  // A chunk ends with a LF or a CR, has at most `kChunkBytes`, and dies when `output` returns.
  explicit Chunker(std::function<void(std::string_view)> output) : output_(std::move(output)) {}

  void feed(std::string_view block);
  void finish();

 private:
  void cut(std::string_view block);
  void carry(std::string_view text);
  void give_carried(char ending);

  std::function<void(std::string_view)> output_;
  std::string carried_;
};

}  // namespace buildwhy
