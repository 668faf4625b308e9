#include "tokenize/block.hpp"

#include "lines/text.hpp"
#include "tokenize/draft.hpp"
#include "tokenize/heading.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxTextBytes = 4000;
constexpr std::size_t kMaxLineBytes = 600;
constexpr std::size_t kMaxLines = 40;
constexpr std::uint64_t kMaxSpan = 4000;

}  // namespace

void Block::start(const Line& line, Severity severity) {
  // `CMake Error at FILE:LINE (command):` or `CMake Error: words`
  Heading heading{.layout = Layout::block, .severity = severity};
  Cursor words(line.text);
  heading.words = words.past(": ", 32) ? words.rest() : line.text.substr(line.text.size());
  if (Cursor place(line.text); place.past(" at ", 32))
    heading.origin = place.rest().substr(0, place.rest().rfind(" ("));
  if (heading.origin.ends_with(':')) heading.origin.remove_suffix(1);
  message_ = single_line_message(line, heading);
  open_ = true;
  blanks_seen_ = in_call_stack_ = false;
  blanks_ = 0;
  heading_indent_ = line.indent;
  body_indent_ = 0;
}

bool Block::holds(const Line& line, bool foreign) const {
  if (line.number > message_.line + kMaxSpan) return false;
  if (in_call_stack_) return blanks_ == 0 && !foreign && line.text.ends_with(')');
  if (body_indent_ > 0) return line.indent >= body_indent_ && (blanks_ < 2 || message_.severity == Severity::error);
  // A paste may have lost the indent: then the body runs until something else starts.
  return line.indent > heading_indent_ || (!foreign && blanks_ < 2 && message_.lines.size() < kMaxLines / 2);
}

bool Block::add(const Line& line, Start start, bool foreign) {
  if (start == Start::error_block || start == Start::warning_block) return false;
  // A status line from stdout can land inside a message from stderr.
  if (start == Start::progress && line.indent <= heading_indent_ && message_.severity == Severity::error &&
      !in_call_stack_ && blanks_ == 0 && line.number <= message_.last_line + 2 &&
      (body_indent_ > 0 || message_.lines.size() == 1)) {
    return true;
  }
  if (start == Start::note && !in_call_stack_ && (body_indent_ == 0 || line.indent < body_indent_)) {
    in_call_stack_ = true;
  } else if (!holds(line, foreign)) {
    return false;
  }
  const std::string_view text = line.text.substr(0, kMaxLineBytes);
  if (!in_call_stack_) {
    if (body_indent_ == 0 && line.indent > heading_indent_) body_indent_ = line.indent;
    if (message_.text.size() < kMaxTextBytes) {
      message_.text += ' ';
      append_normalised(message_.text, text);
    }
    // A first paragraph such as "Running" says nothing without the next.
    if (!blanks_seen_ || (message_.words().size() < 40 && message_.lines.size() < 6)) {
      message_.first_size = message_.sure_size = message_.text.size();
    }
  }
  if (message_.lines.size() < kMaxLines + (in_call_stack_ ? 8 : 0))
    message_.lines.push_back({line.number, std::string(text)});
  message_.last_line = line.number;
  blanks_ = 0;
  return true;
}

void Block::add_blank() {
  ++blanks_;
  blanks_seen_ = blanks_seen_ || message_.lines.size() > 1;
}

void Block::close(EventSink& sink) {
  open_ = false;
  if (message_.words().starts_with(' ')) ++message_.words_at;
  sink.on_message(message_);
}

}  // namespace buildwhy
