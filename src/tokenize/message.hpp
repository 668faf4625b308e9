// What tokenizers make of lines. They know layout, never meaning.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"
#include "lines/line.hpp"
#include "tokenize/vocabulary.hpp"

namespace buildwhy {

enum class Layout : std::uint8_t {
  plain,      // No severity: the sink asked for it.
  placed,     // `file:line:column: text`, with no severity that is known.
  tool,       // `program: error: text`, `ERROR: text`
  compiler,   // `file:line: error: text`, `file(line): error CODE: text`
  block,      // CMake's heading and body
  exception,  // The last line of a Python traceback
};

struct Message {
  Layout layout = Layout::plain;
  Severity severity = Severity::none;
  std::uint64_t line = 0;
  std::uint64_t last_line = 0;  // Of its text and context.
  std::uint32_t stream = 0;
  std::string text;            // Rejoined and normalised.
  std::size_t words_at = 0;    // Where in `text` the place and severity end.
  std::size_t first_size = 0;  // Where in `text` the first line, or a block's first paragraph, ends.
  std::size_t sure_size = 0;   // Where the lines end that are surely the message's own.
  std::optional<Location> place;
  std::vector<ExcerptLine> lines;  // In order: what led to it, itself, its source and notes.
  std::vector<ExcerptLine> after;  // Plain lines that follow, and may or may not belong to it.
  std::string command;             // The command last printed, if it may be this message's.
  std::string unit;                // The file being compiled, if it is known.
  std::string enclosing;           // The start of the block that quotes it.
  bool handled = false;            // An exception that was caught.

  [[nodiscard]] std::string_view first_line() const { return std::string_view(text).substr(0, first_size); }
  [[nodiscard]] std::string_view words() const {
    return std::string_view(text).substr(0, sure_size).substr(std::min(words_at, sure_size));
  }
};

// A build tool's `[43/200]` or `[ 45%]`.
struct Counter {
  std::string_view text;  // Empty if the line has none.
  bool finished = false;
};

// The patterns whose literals a line holds, where they were sought ahead for the sink.
struct LiteralHits {
  static constexpr std::uint8_t kUnknown = 255;  // They were not sought, or are too many to list.

  std::array<std::uint32_t, 3> patterns{};
  std::uint8_t count = kUnknown;
};

// Views and references die when a call returns. A message arrives once it is whole: after the plain lines that follow
// it, but before any later message or progress.
class EventSink {
 public:
  virtual ~EventSink() = default;

  // Whether this line, which has no severity, is to be the start of a message.
  virtual bool wants(const Line& line, const LiteralHits& hits) = 0;
  virtual void on_message(Message& message) = 0;
  // Warnings are too many to gather: only the first line is given.
  virtual void on_warning(const Line& line, const LiteralHits& hits) = 0;
  virtual void on_progress(const Line& line, Start start, Counter counter) = 0;
  virtual void on_plain(const Line& line) = 0;
  // A build command typed at a prompt.
  virtual void on_invocation(const Line& line, std::string_view command) = 0;
};

}  // namespace buildwhy
