// Counts the lines that look like a build's, and those that look like a diff, source code or prose.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "lines/text.hpp"

namespace buildwhy {

class Census {
 public:
  void count_line() { ++lines_; }
  void count_build_line() { ++build_lines_; }
  void count_diagnostic() {
    ++build_lines_;
    diagnosed_ = true;
  }
  void count_foreign_line() { ++foreign_lines_; }

  void count_plain_line(std::string_view text) {
    const char last = text.back();
    const bool code = last == ';' || last == '{' || last == '}' || (last == '>' && text.front() == '<');
    const bool prose =
        last == '.' && text.size() > 40 && is_letter(text.front()) && !text.ends_with("..") && !contains(text, "/");
    foreign_lines_ += static_cast<std::uint64_t>(code || prose);
  }

  // Whether the line is a change within a diff's hunk: quoted text, whatever it says.
  bool in_diff(std::string_view text) {
    if (text.front() == '@') {
      Cursor cursor(text);
      std::uint32_t removed = 1;
      std::uint32_t added = 1;
      if (cursor.eat("@@ -") && cursor.digits() && (!cursor.eat(',') || cursor.number(removed)) && cursor.eat(" +") &&
          cursor.digits() && (!cursor.eat(',') || cursor.number(added))) {
        hunk_left_ = std::min(removed, kMaxHunk) + std::min(added, kMaxHunk) + 1;
      }
    }
    if (hunk_left_ == 0) return false;
    const bool change = text.front() == '+' || text.front() == '-' || text.front() == '@';
    hunk_left_ -= std::min(hunk_left_, change ? 1U : 2U);
    // A diff that was cut off: no hunk has so much context.
    unchanged_ = change ? 0 : unchanged_ + 1;
    if (unchanged_ > kMaxContext) hunk_left_ = 0;
    ++foreign_lines_;
    ++diff_lines_;
    return change && !text.starts_with("-bash: ");
  }

  [[nodiscard]] bool blank() const { return lines_ == 0; }

  [[nodiscard]] bool foreign() const {
    // Verbose tools print much that reads as code or prose, so beside a compiler's message only a diff counts.
    const std::uint64_t foreign = diagnosed_ ? diff_lines_ : foreign_lines_;
    return foreign >= 3 && foreign * 4 >= lines_ && build_lines_ * 10 < foreign;
  }

 private:
  static constexpr std::uint32_t kMaxHunk = 20000;
  static constexpr std::uint32_t kMaxContext = 8;

  std::uint64_t lines_ = 0;
  std::uint64_t build_lines_ = 0;
  std::uint64_t foreign_lines_ = 0;
  std::uint64_t diff_lines_ = 0;
  bool diagnosed_ = false;
  std::uint32_t hunk_left_ = 0;
  std::uint32_t unchanged_ = 0;
};

}  // namespace buildwhy
