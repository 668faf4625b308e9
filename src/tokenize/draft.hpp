// A message while its lines are still arriving.
#pragma once

#include <string>
#include <string_view>

#include "lines/line.hpp"
#include "tokenize/heading.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

// Appends `text` as patterns see it: single spaces and straight quotes.
void append_normalised(std::string& out, std::string_view text);

// The message of a line that stands alone.
Message single_line_message(const Line& line, const Heading& heading);

class Draft {
 public:
  [[nodiscard]] bool open() const { return open_; }
  Message& message() { return message_; }
  [[nodiscard]] const Message& message() const { return message_; }

  // Whether the message so far ends in mid-sentence, so that the next line must be its own.
  [[nodiscard]] bool unfinished() const { return continues_ && message_.text.ends_with(':'); }

  // Whether it has only its place and severity so far.
  [[nodiscard]] bool wordless() const { return unfinished() && message_.words().empty(); }

  // Whether the line looks like the rest of this message, wrapped.
  [[nodiscard]] bool wraps_into(const Line& line) const;

  void start(const Line& line, const Heading& heading);

  // A line that is no message, note or source: the rest of a wrapped message, or something after it. Returns false once
  // the message can have no more.
  bool add_plain(const Line& line);
  void add_note(const Line& line);
  void add_source(const Line& line);
  // A caret line: the line above was source, not text.
  void add_caret(const Line& line);
  void add_blank() { continues_ = false; }

  void close(EventSink& sink);
  void discard() { open_ = false; }

 private:
  void keep(const Line& line);

  Message message_;
  bool open_ = false;
  bool continues_ = false;  // Nothing but text has followed the first line.
  std::size_t size_before_last_ = 0;
};

}  // namespace buildwhy
