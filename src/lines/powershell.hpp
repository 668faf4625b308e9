// Undoes what Windows PowerShell does to redirected stderr: it dresses the first line as an error record, and wraps
// every line at the console's width, mid-word if need be.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "lines/line.hpp"
#include "lines/text.hpp"

namespace buildwhy {

class PowerShellUnwrapper {
 public:
  explicit PowerShellUnwrapper(LineSink& sink) : sink_(sink) {}

  // `line` still has its trailing space, which shows where it was wrapped; the sink's has none.
  void take(Line& line) {
    if (busy_ || may_open_record(line) || (width_ > 0 && may_wrap(line.text, line.indent + line.text.size()))) {
      take_slowly(line);
    } else {
      line.text = trim_right(line.text);
      sink_.take(line);
    }
  }

  void finish();

 private:
  static constexpr std::size_t kDefaultWidth = 120;

  struct Held {
    Line line;
    std::string text;
    std::size_t last_width = 0;  // Of the last piece joined to it.
  };

  static bool is_detail(const Held& held) { return held.text.starts_with("+ "); }

  // `program : text`
  [[nodiscard]] bool may_open_record(const Line& line) const {
    return line.text.size() > line.first_word + 2 && line.text[line.first_word + 1] == ':' &&
           line.text[line.first_word + 2] == ' ' && attempts_left_ > 0;
  }

  [[nodiscard]] bool may_wrap(std::string_view text, std::size_t width) const {
    return !text.empty() && width <= std::max(width_ + 1, kDefaultWidth) && (text.back() == ' ' || fills_line(width));
  }

  [[nodiscard]] bool fills_line(std::size_t width) const {
    return width + 1 >= kDefaultWidth || (width >= width_ && width <= width_ + 1);
  }

  void take_slowly(const Line& line);
  void release_record(bool genuine);
  void join(const Line& line, std::string_view text);
  [[nodiscard]] bool wraps_into(const Line& next, std::string_view text) const;
  void flush();

  LineSink& sink_;
  bool busy_ = false;
  int attempts_left_ = 200;   // Tables of `name : value` look like records; only so many are examined.
  std::size_t width_ = 0;     // The console's, once a record has shown it.
  std::vector<Held> record_;  // The lines since one that may open a record.
  std::string record_text_;
  std::vector<Held> joined_;
};

}  // namespace buildwhy
