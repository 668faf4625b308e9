// Decides what each line is, and gathers the lines of a message.
#pragma once

#include <cstdint>
#include <string>

#include "lines/line.hpp"
#include "tokenize/block.hpp"
#include "tokenize/census.hpp"
#include "tokenize/draft.hpp"
#include "tokenize/heading.hpp"
#include "tokenize/message.hpp"
#include "tokenize/recent_lines.hpp"
#include "tokenize/shape.hpp"
#include "tokenize/traceback.hpp"

namespace buildwhy {

class Tokenizer {
 public:
  Tokenizer(const Vocabulary& vocabulary, EventSink& sink) : vocabulary_(vocabulary), sink_(sink) {}

  void take(const ShapedLine& line);
  void finish();

  [[nodiscard]] const Census& census() const { return census_; }

  // The first line of a compiler's error whose notes may still come, or empty.
  [[nodiscard]] std::string_view unfinished_error() const {
    return draft_.open() && draft_.message().layout == Layout::compiler ? draft_.message().first_line() : "";
  }

 private:
  // Each `take_` that returns bool says whether it dealt with the line.
  bool take_script(const Line& line);
  bool take_block_body(const Line& line, Start start);
  bool take_source(const ShapedLine& line);
  bool take_error_list_row(const Line& line);
  bool take_usage(const Line& line, Start start);
  bool take_traceback(const Line& line);
  void take_by_start(const Line& line, Start start);
  bool take_by_heading(const ShapedLine& line);
  void take_unmarked(const ShapedLine& line);
  void take_progress(const Line& line, Start start, Counter counter = {});
  void take_warning(const ShapedLine& line);
  void take_note(const Line& line);
  void take_plain(const Line& line);

  // Older compilers, and Python's warnings, indent the source line under the message.
  [[nodiscard]] bool is_quoted_source(const Line& line) const {
    return line.number == diagnostic_line_ + 1 && line.indent > diagnostic_indent_ && diagnostic_line_ != 0;
  }

  void open_message(const Line& line, const Heading& heading);
  void close_message() {
    if (draft_.open()) draft_.close(sink_);
  }

  const Vocabulary& vocabulary_;
  EventSink& sink_;
  Census census_;
  Draft draft_;
  Block block_;
  bool in_block_ = false;  // Of the line being read.
  Traceback traceback_;
  RecentLines<8, 16, 400> leads_;
  RecentLines<0, 1, 4000> command_;
  std::string lone_place_;  // A `file:line:` whose message is still to come.
  std::uint64_t lone_place_line_ = 0;
  std::uint64_t source_line_ = 0;      // The last line of quoted source.
  std::uint64_t diagnostic_line_ = 0;  // The last message or note with a place.
  std::uint32_t diagnostic_indent_ = 0;
  bool opened_below_diagnostic_ = false;
  std::uint64_t usage_line_ = 0;  // The last line of a program's help.
  std::uint32_t usage_indent_ = 0;
  std::uint64_t script_until_ = 0;
};

}  // namespace buildwhy
