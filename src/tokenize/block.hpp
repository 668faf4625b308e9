// CMake's messages: a heading, and an indented body that may quote another tool.
#pragma once

#include <cstdint>

#include "lines/line.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

class Block {
 public:
  [[nodiscard]] bool open() const { return open_; }
  [[nodiscard]] const Message& message() const { return message_; }

  // Whether the body may now be quoting a tool: it is an error's, and past its first paragraph.
  [[nodiscard]] bool quoting() const { return message_.severity == Severity::error && blanks_seen_; }

  void start(const Line& line, Severity severity);

  // Takes the line if it belongs to the block. `foreign` says that it would be something else by itself.
  bool add(const Line& line, Start start, bool foreign);
  void add_blank();

  void close(EventSink& sink);

 private:
  [[nodiscard]] bool holds(const Line& line, bool foreign) const;

  Message message_;
  bool open_ = false;
  bool blanks_seen_ = false;
  bool in_call_stack_ = false;
  int blanks_ = 0;  // Since the last line of text.
  std::uint32_t heading_indent_ = 0;
  std::uint32_t body_indent_ = 0;  // 0 until a line is indented below the heading.
};

}  // namespace buildwhy
