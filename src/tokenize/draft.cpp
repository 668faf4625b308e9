#include "tokenize/draft.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxLineBytes = 1600;
constexpr std::size_t kMaxNoteBytes = 600;
constexpr std::size_t kMaxTextBytes = 3000;
constexpr std::size_t kMaxLines = 48;
constexpr std::size_t kMaxPlainLines = 12;
constexpr std::size_t kMaxWrappedBytes = 125;
constexpr std::size_t kRun = sizeof(std::uint64_t);

// An overlong line keeps its end too, where compilers name the flag or the type. It is cut between words, so that no
// secret is left in part and unrecognisable.
std::string shortened(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  const std::string_view head = text.substr(0, limit * 3 / 4);
  const std::string_view tail = text.substr(text.size() - limit / 4);
  return std::string(head.substr(0, head.rfind(' ')))
      .append(" ...")
      .append(tail.substr(std::min(tail.find(' '), tail.size())));
}

// Whether a line this long, that ends so, was cut short by a mail program, a terminal or its own tool.
bool looks_wrapped(std::string_view text, std::string_view next_word) {
  if (text.ends_with(':') || text.ends_with(',')) return true;
  // A path, a file's name or a capital starts another job's line.
  if (!is_lower(next_word.front()) && next_word.front() != '\'' && next_word.front() != '"' && next_word.front() != '[')
    return false;
  if (is_lower(next_word.front()) && next_word.substr(0, next_word.size() - 1).find_first_of("/\\.") != kNowhere)
    return false;
  return text.size() + next_word.size() >= 66 && text.size() <= kMaxWrappedBytes && !text.ends_with('.') &&
         !text.ends_with(']');
}

// GCC's curly quotes: as they are, in its translations, and as Latin-1, Windows-1252 and code page 437 garble them.
std::size_t quote_size(std::string_view text) {
  static constexpr std::array<std::string_view, 12> kQuotes = {
      "‘", "’", "«", "»", "â\u0080\u0098", "â\u0080\u0099", "â€˜", "â€™", "ΓÇÿ", "ΓÇÖ", "ÔÇÿ", "ÔÇÖ"};
  const auto* const found =
      std::find_if(kQuotes.begin(), kQuotes.end(), [&](std::string_view quote) { return text.starts_with(quote); });
  return found == kQuotes.end() ? 0 : found->size();
}

// Whether the eight bytes here need no change: they are printable ASCII, and no space follows another.
bool is_normal_run(const char* bytes) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  constexpr std::uint64_t kSpaces = ' ' * kOnes;
  std::uint64_t run = 0;
  std::uint64_t before = 0;
  std::memcpy(&run, bytes, kRun);
  std::memcpy(&before, bytes - 1, kRun);
  const std::uint64_t unless_two_spaces = (run ^ kSpaces) | (before ^ kSpaces);
  return ((run | (run - kSpaces) | (unless_two_spaces - kOnes)) & 0x80 * kOnes) == 0;
}

}  // namespace

void append_normalised(std::string& out, std::string_view text) {
  const std::size_t start = out.size();
  out.resize(start + text.size());
  char* const first = out.data();
  char* to = first + start;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at > 0 && text[at - 1] > ' ' && is_ascii(text[at - 1])) {
      for (; at + kRun < text.size() && is_normal_run(&text[at]); at += kRun) to = std::copy_n(&text[at], kRun, to);
    }
    char c = text[at];
    if (c > ' ' && is_ascii(c)) {
      // As nearly all are.
    } else if (const std::size_t size = is_ascii(c) ? 0 : quote_size(text.substr(at)); size > 0) {
      // French pads the inside of its quotes.
      const bool after_space = to != first && to[-1] == ' ';
      const bool spaced = after_space && (at + size == text.size() || !is_word(text[at + size]));
      if (spaced && text.substr(at).starts_with("»")) --to;
      at += size - (spaced && text.substr(at).starts_with("« ") ? 0 : 1);
      c = '\'';
    } else if (is_space(c)) {
      if (to == first || to[-1] == ' ' || to[-1] == '\n') continue;
      c = ' ';
    }
    *to++ = c;
  }
  out.resize(static_cast<std::size_t>(to - first));
}

Message single_line_message(const Line& line, const Heading& heading) {
  Message message{.layout = heading.layout,
                  .severity = heading.severity,
                  .line = line.number,
                  .last_line = line.number,
                  .stream = line.stream};
  std::string text = shortened(line.text, kMaxLineBytes);
  const std::size_t words_at =
      heading.words.data() == nullptr ? 0 : std::min(line.text.size() - heading.words.size(), text.size());
  message.text.reserve(text.size());
  append_normalised(message.text, std::string_view(text).substr(0, words_at));
  // An exception's name is part of what it says.
  message.words_at = heading.layout == Layout::exception && heading.origin.empty() ? 0 : message.text.size();
  append_normalised(message.text, std::string_view(text).substr(words_at));
  message.first_size = message.sure_size = message.text.size();
  message.place = parse_place(heading.origin);
  message.lines.push_back({line.number, std::move(text)});
  return message;
}

void Draft::start(const Line& line, const Heading& heading) {
  message_ = single_line_message(line, heading);
  open_ = continues_ = true;
  size_before_last_ = message_.text.size();
}

bool Draft::wraps_into(const Line& line) const {
  return continues_ && message_.after.empty() && message_.lines.size() < kMaxLines &&
         looks_wrapped(message_.lines.back().text, line.text.substr(0, std::max(line.first_word, 1U)));
}

bool Draft::add_plain(const Line& line) {
  if (message_.after.size() >= kMaxPlainLines) return false;
  ExcerptLine kept{line.number, shortened(line.text, kMaxNoteBytes)};
  if (!continues_ || message_.text.size() >= kMaxTextBytes) {
    message_.after.push_back(std::move(kept));
    return true;
  }
  const bool sure = wraps_into(line);
  size_before_last_ = message_.text.size();
  message_.text += ' ';
  append_normalised(message_.text, kept.text);
  message_.last_line = line.number;
  if (sure) message_.sure_size = message_.text.size();
  (sure ? message_.lines : message_.after).push_back(std::move(kept));
  return true;
}

void Draft::add_note(const Line& line) { keep(line); }

void Draft::add_source(const Line& line) {
  if (message_.lines.size() >= kMaxLines || line.number > message_.last_line + 2) return;
  keep(line);
  // The prefix cleaner took the gutter's bar, and the indent that lines the caret up.
  if (line.mark == Mark::bar)
    message_.lines.back().text.insert(0, "| " + std::string(std::min(line.indent, 200U), ' '));
}

void Draft::add_caret(const Line& line) {
  if (continues_ && line.mark != Mark::bar) {
    message_.text.resize(size_before_last_);
    message_.sure_size = std::min(message_.sure_size, size_before_last_);
  }
  if (line.mark != Mark::bar && !message_.after.empty() && message_.after.back().log_line + 1 == line.number &&
      message_.lines.size() < kMaxLines) {
    message_.lines.push_back(std::move(message_.after.back()));
    message_.after.pop_back();
  }
  // Without a gutter, the source line has lost the indent that the caret counts on.
  if (line.mark == Mark::bar) add_source(line);
  continues_ = false;
}

void Draft::keep(const Line& line) {
  continues_ = false;
  message_.last_line = line.number;
  if (message_.lines.size() < kMaxLines) message_.lines.push_back({line.number, shortened(line.text, kMaxNoteBytes)});
}

void Draft::close(EventSink& sink) {
  open_ = false;
  sink.on_message(message_);
}

}  // namespace buildwhy
