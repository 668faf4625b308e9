// Undoes what Windows PowerShell does to redirected stderr: it dresses the first line as an error record, and wraps
// every line at the console's width, mid-word if need be.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "lines/line.hpp"
#include "lines/text.hpp"

namespace buildwhy {

class PowerShellUnwrapper {
 public:
  explicit PowerShellUnwrapper(std::function<void(const Line&)> output) : output_(std::move(output)) {}

  // Returns false if the line is to pass as it is. Otherwise it comes through `output`, perhaps joined to others.
  bool hold(const Line& line) {
    // The trailing space shows where it was wrapped.
    const std::string_view text(line.text.data(), line.text.size() + line.trailing);
    if (busy_ && record_.empty() && !wraps_into(line, text)) {
      flush();
      busy_ = false;
    }
    if (!busy_ && !may_open_record(line, text) && (width_ == 0 || !may_wrap(text, line.indent + text.size())))
      return false;
    take(line, text);
    return true;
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
  [[nodiscard]] bool may_open_record(const Line& line, std::string_view text) const {
    return attempts_left_ > 0 && text.size() > line.first_word + 2 && text[line.first_word + 1] == ':' &&
           text[line.first_word + 2] == ' ';
  }

  [[nodiscard]] bool may_wrap(std::string_view text, std::size_t width) const {
    return !text.empty() && width <= std::max(width_ + 1, kDefaultWidth) && (text.back() == ' ' || fills_line(width));
  }

  [[nodiscard]] bool fills_line(std::size_t width) const {
    return width + 1 >= kDefaultWidth || (width >= width_ && width <= width_ + 1);
  }

  void take(const Line& line, std::string_view text);
  void release_record(bool genuine);
  void join(const Line& line, std::string_view text);
  [[nodiscard]] bool wraps_into(const Line& next, std::string_view text) const;
  void flush();

  std::function<void(const Line&)> output_;
  bool busy_ = false;
  int attempts_left_ = 200;   // Tables of `name : value` look like records; only so many are examined.
  std::size_t width_ = 0;     // The console's, once a record has shown it.
  std::vector<Held> record_;  // The lines since one that may open a record.
  std::string record_text_;
  std::vector<Held> joined_;
};

}  // namespace buildwhy
