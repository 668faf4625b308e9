#include "lines/cleaner.hpp"

#include <algorithm>

#include "lines/chunker.hpp"
#include "lines/escapes.hpp"
#include "lines/prefixes.hpp"
#include "lines/text.hpp"

namespace buildwhy {
namespace {

// Drops NULs, and makes plain the no-break spaces of text that was copied from a web page.
std::string_view without_strays(std::string_view text, std::string& scratch) {
  scratch.clear();
  for (Cursor cursor(text); !cursor.done();) {
    const std::string_view rest = cursor.rest();
    scratch += rest.substr(0, cursor.span([](char c) { return c != '\0' && c != '\xC2'; }));
    if (cursor.eat("\xC2\xA0")) {
      scratch += ' ';
    } else if (cursor.eat('\xC2')) {
      scratch += '\xC2';
    } else {
      cursor.span([](char c) { return c == '\0'; });
    }
  }
  return scratch;
}

}  // namespace

void LineCleaner::start(std::string_view chunk) {
  at_ = chunk.data();
  end_ = at_ + chunk.size();
  line_feeds_ = 0;
  line_feed_ = {'\n', at_, end_};
  carriage_return_ = {'\r', at_, end_};
  escape_ = {'\x1b', at_, end_};
  nul_ = {'\0', at_, end_};
  latin_ = {'\xC2', at_, end_};
  tab_ = {'\t', at_, end_};
  rewritten_.clear();
  rewritten_.reserve(chunk.size());
}

bool LineCleaner::next(Line& line) {
  while (at_ != end_) {
    // A CR ends a piece too: a progress bar and the message that overwrites it are both read.
    const char* const line_end = line_feed_.from(at_);
    const char* const stop = std::min(line_end, carriage_return_.from(at_));
    const bool ends_line = line_end != end_ && line_end - stop <= 1;
    clean({at_, stop}, line);
    at_ = (ends_line ? line_end : stop) + 1;
    const bool blank = line.blank();
    if (blank) line = {};
    line.number = line_feeds_;
    line_feeds_ += static_cast<std::uint64_t>(ends_line);
    if (ends_line || !blank) return true;
  }
  return false;
}

inline void LineCleaner::clean(std::string_view piece, Line& line) {
  const char* const stop = at_ + piece.size();
  if (piece.size() > kMaxLineBytes) {
    drop_middle(shortened_ = piece);
    piece = shortened_;
  }
  if (nul_.from(at_) < stop || latin_.from(at_) < stop) piece = without_strays(piece, without_strays_);
  if (escape_.from(at_) < stop) piece = strip_escapes(piece, without_escapes_);
  bool rewritten = piece.data() != at_;
  line.text = piece;
  strip_prefixes(line, tab_.from(at_) < stop);
  if (line.text.size() > 3 && !is_word(line.text[0]) && line.text.substr(0, 5).find('[') != kNowhere &&
      starts_with_dead_colour(line.text)) {
    line.text = strip_dead_colour(line.text, without_colour_);
    strip_prefixes(line, false);
    rewritten = true;
  }
  if (rewritten) {
    rewritten_ += line.text;
    line.text = std::string_view(rewritten_).substr(rewritten_.size() - line.text.size());
  }
  const std::string_view trimmed = trim_right(line.text);
  line.trailing = static_cast<std::uint16_t>(line.text.size() - trimmed.size());
  line.text = trimmed;
}

}  // namespace buildwhy
