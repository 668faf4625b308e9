#include "lines/line_reader.hpp"

#include <cstring>

#include "lines/escapes.hpp"
#include "lines/prefixes.hpp"

namespace buildwhy {
namespace {

// Finds a byte in a block that is read forwards. One search serves every line up to the hit.
class NextByte {
 public:
  NextByte(char byte, const char* start, const char* end) : byte_(byte), end_(end), next_(search(start)) {}

  // The first at or after `start`, or the block's end.
  const char* from(const char* start) {
    if (next_ < start) next_ = search(start);
    return next_;
  }

 private:
  [[nodiscard]] const char* search(const char* start) const {
    const void* found = std::memchr(start, byte_, static_cast<std::size_t>(end_ - start));
    return found != nullptr ? static_cast<const char*>(found) : end_;
  }

  char byte_;
  const char* end_;
  const char* next_;
};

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

void drop_middle(std::string& text) {
  text.erase(LineReader::kMaxLineBytes / 2, text.size() - LineReader::kMaxLineBytes);
}

}  // namespace

void LineReader::feed(std::string_view block) {
  if (block.empty()) return;
  const char* at = block.data();
  const char* const end = at + block.size();
  NextByte line_feed('\n', at, end);
  NextByte carriage_return('\r', at, end);
  NextByte escape('\x1b', at, end);
  NextByte nul('\0', at, end);
  NextByte latin('\xC2', at, end);
  NextByte tab('\t', at, end);
  while (at != end) {
    // A CR ends a piece too: a progress bar and the message that overwrites it are both read.
    const char* const line_end = line_feed.from(at);
    const char* const stop = std::min(line_end, carriage_return.from(at));
    const std::string_view piece(at, stop);
    if (stop == end) {
      carry(piece);
      break;
    }
    const bool ends_line = line_end != end && line_end - stop <= 1;
    if (carried_.empty() && piece.size() <= kMaxLineBytes) {
      take(piece, ends_line,
           {escape.from(at) < stop, nul.from(at) < stop || latin.from(at) < stop, tab.from(at) < stop});
    } else {
      carry(piece);
      take_carried(ends_line);
    }
    at = (ends_line ? line_end : stop) + 1;
  }
  line_started_ = block.back() != '\n';
}

void LineReader::finish() {
  if (!carried_.empty()) take_carried(false);
  unwrapper_.finish();
}

void LineReader::carry(std::string_view text) {
  if (text.size() > kMaxLineBytes) {
    carried_ += text.substr(0, kMaxLineBytes / 2);
    text.remove_prefix(text.size() - kMaxLineBytes / 2);
  }
  carried_ += text;
  if (carried_.size() > 2 * kMaxLineBytes) drop_middle(carried_);
}

void LineReader::take_carried(bool ends_line) {
  if (carried_.size() > kMaxLineBytes) drop_middle(carried_);
  take(carried_, ends_line, {});
  carried_.clear();
}

inline void LineReader::take(std::string_view piece, bool ends_line, Rare rare) {
  if (rare.stray) piece = without_strays(piece, without_strays_);
  if (rare.escape) piece = strip_escapes(piece, without_escapes_);
  Line line{.text = piece, .number = number_};
  strip_prefixes(line, rare.tab);
  if (line.text.size() > 3 && !is_word(line.text[0]) && line.text.substr(0, 5).find('[') != kNowhere &&
      starts_with_dead_colour(line.text)) {
    line.text = strip_dead_colour(line.text, without_colour_);
    strip_prefixes(line, false);
  }
  if (!line.text.empty() || line.mark == Mark::script_end) {
    line_given_ = true;
    unwrapper_.take(line);
  } else if (ends_line && !line_given_) {
    line = {.text = "", .number = number_};
    unwrapper_.take(line);
  }
  if (ends_line) {
    ++number_;
    line_given_ = false;
  }
}

}  // namespace buildwhy
