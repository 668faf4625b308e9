// Python's tracebacks: frames, each with its source, and then the exception.
#pragma once

#include <algorithm>
#include <cstdint>

#include "lines/line.hpp"
#include "lines/text.hpp"

namespace buildwhy {

class Traceback {
 public:
  enum class Part : std::uint8_t { source, exception, outside };

  [[nodiscard]] bool open() const { return open_; }

  void add_frame(const Line& line) {
    open_ = true;
    frame_indent_ = line.indent;
    sources_ = 0;
  }

  // Anything but source ends the traceback.
  Part add(const Line& line) {
    const bool deeper = line.indent > frame_indent_;
    if (!deeper && names_exception(line)) {
      open_ = false;
      return Part::exception;
    }
    // Where a paste has lost the indent, a frame still has its one line of source.
    ++sources_;
    open_ =
        deeper ? sources_ <= kMaxSourceLines : sources_ == 1 && !line.text.substr(0, line.first_word).ends_with(':');
    return open_ ? Part::source : Part::outside;
  }

 private:
  static constexpr int kMaxSourceLines = 16;

  // `package.module.Name: text`, or the name alone
  static bool names_exception(const Line& line) {
    std::string_view name = line.text.substr(0, line.first_word);
    if (name.ends_with(':')) {
      name.remove_suffix(1);
    } else if (name.size() < line.text.size() || std::count_if(name.begin(), name.end(), is_upper) < 2) {
      return false;
    }
    const std::string_view last = after_last(name, '.');
    return last.size() > 3 && is_upper(last[0]) && std::any_of(last.begin(), last.end(), is_lower) &&
           std::all_of(name.begin(), name.end(), [](char c) { return is_word(c) || c == '.'; });
  }

  bool open_ = false;
  int sources_ = 0;
  std::uint32_t frame_indent_ = 0;
};

}  // namespace buildwhy
