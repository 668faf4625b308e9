#include "lines/chunker.hpp"

#include <algorithm>

#include "lines/text.hpp"

namespace buildwhy {

void drop_middle(std::string& line) {
  if (line.size() > kMaxLineBytes) line.erase(kMaxLineBytes / 2, line.size() - kMaxLineBytes);
}

void Chunker::feed(std::string_view block) {
  for (std::size_t at = 0; at < block.size(); at += kChunkBytes) cut(block.substr(at, kChunkBytes));
}

void Chunker::finish() {
  if (!carried_.empty()) give_carried('\r');
}

void Chunker::cut(std::string_view block) {
  const std::size_t line_feed = block.find('\n');
  const std::size_t first = std::min(line_feed, block.substr(0, line_feed).find('\r'));
  if (first == kNowhere) return carry(block);
  const auto last = std::find_if(block.rbegin(), block.rend(), [](char c) { return c == '\n' || c == '\r'; });
  std::string_view whole(block.begin(), last.base());
  if (!carried_.empty()) {
    carry(whole.substr(0, first));
    give_carried(whole[first]);
    whole.remove_prefix(first + 1);
  }
  if (!whole.empty()) output_(whole);
  carry({last.base(), block.end()});
}

void Chunker::carry(std::string_view text) {
  if (text.size() > kMaxLineBytes) {
    carried_ += text.substr(0, kMaxLineBytes / 2);
    text.remove_prefix(text.size() - kMaxLineBytes / 2);
  }
  carried_ += text;
  if (carried_.size() > 2 * kMaxLineBytes) drop_middle(carried_);
}

void Chunker::give_carried(char ending) {
  drop_middle(carried_);
  output_(carried_ += ending);
  carried_.clear();
}

}  // namespace buildwhy
