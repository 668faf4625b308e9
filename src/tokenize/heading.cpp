#include "tokenize/heading.hpp"

#include <algorithm>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kReach = 1024;  // A severity stands within so many bytes, colons and fields.
constexpr int kMaxColons = 16;
constexpr int kMaxFields = 5;
constexpr std::size_t kMaxWordBytes = 32;

std::size_t digits_before(std::string_view text, std::size_t end) {
  while (end > 0 && is_digit(text[end - 1])) --end;
  return end;
}

// Where the numbers start in `file:line[:column]` or `file(line[,column...])`, at their `:` or `(`.
std::size_t numbers_at(std::string_view field) {
  if (field.size() < 3) return kNowhere;
  if (field.back() == ')') {
    std::size_t at = field.size() - 1;
    while (at > 0 && (is_digit(field[at - 1]) || field[at - 1] == ',' || field[at - 1] == '-')) --at;
    return at > 1 && field[at - 1] == '(' && is_digit(field[at]) && field[at - 2] != ' ' ? at - 1 : kNowhere;
  }
  std::size_t at = field.size();
  for (int numbers = 0; numbers < 2; ++numbers) {
    const std::size_t start = digits_before(field, at);
    if (start == at || start < 2 || field[start - 1] != ':') break;
    at = start - 1;
  }
  // A time of day is no place.
  return at == field.size() || (is_digit(field[at - 1]) && (at < 3 || !is_name(field[at - 3]))) ? kNowhere : at;
}

bool has_column(std::string_view place) { return place.find(':', numbers_at(place) + 1) != kNowhere; }

std::string_view last_word(std::string_view field) {
  std::size_t at = field.size();
  while (at > 0 && field[at - 1] != ' ' && field.size() - at <= kMaxWordBytes) --at;
  return field.substr(at);
}

bool is_quoting(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) { return c == '"' || c == '\'' || c == '`' || c == '{'; });
}

bool ends_with_any(std::string_view text, const std::vector<std::string_view>& suffixes) {
  return std::any_of(suffixes.begin(), suffixes.end(),
                     [&](std::string_view suffix) { return text.back() == suffix.back() && text.ends_with(suffix); });
}

// `ValueError`, `subprocess.CalledProcessError`, `UserWarning`
Severity python_severity(std::string_view field, const Vocabulary& vocabulary) {
  const bool error = ends_with_any(field, vocabulary.exception_suffixes);
  if (!error && !ends_with_any(field, vocabulary.warning_suffixes)) return Severity::none;
  if (!std::all_of(field.begin(), field.end(), [](char c) { return is_word(c) || c == '.'; })) return Severity::none;
  return error ? Severity::error : Severity::warning;
}

// The severity of a field such as `fatal error`, `error C2065`, `warning #177-D`, `error[E0425]` or `nvcc fatal`.
// `before` gets the words before it.
Severity field_severity(std::string_view field, const Vocabulary& vocabulary, std::string_view& before) {
  std::string_view word = last_word(field);
  if (word.size() < field.size() && (is_digit(word.back()) || word.ends_with("-D")) && !is_digit(word.front())) {
    field = trim_right(field.substr(0, field.size() - word.size()));
    word = last_word(field);
  }
  before = field.substr(0, field.size() - word.size());
  return vocabulary.severities.exactly(word.ends_with(']') ? word.substr(0, word.find('[')) : word);
}

// Prose and test output also say "error:".
bool is_tool_label(std::string_view earlier, std::string_view before, std::string_view words) {
  if (is_quoting(earlier)) return false;
  if (before.empty() || before.ends_with("; ")) return true;
  return !words.empty() && !is_digit(words.front()) && std::count(before.begin(), before.end(), ' ') <= 2 &&
         !is_quoting(before) && !contains(before, "(");
}

// What follows a place, when it is not an English severity.
std::optional<Heading> after_place(std::string_view place, std::string_view rest, const Vocabulary& vocabulary) {
  if (rest.empty()) return Heading{.kind = Heading::Kind::place_only, .origin = place};
  if (rest.starts_with("   ") && place.back() != ')') return Heading{.kind = Heading::Kind::lead, .origin = place};
  rest = trim_left(rest);
  // Chinese and Japanese use a colon of their own.
  if (const auto entry = vocabulary.severities.prefix_of(rest); !entry.word.empty() && !is_ascii(rest.front())) {
    if (Cursor cursor(rest.substr(entry.word.size())); cursor.eat("：") || cursor.eat(':')) {
      return Heading{Heading::Kind::diagnostic, Layout::compiler, entry.meaning, place, trim_left(cursor.rest())};
    }
  }
  return std::nullopt;
}

}  // namespace

Heading parse_heading(std::string_view text, const Vocabulary& vocabulary) {
  const std::string_view reach = text.substr(0, kReach);
  Heading found;
  std::string_view place;
  std::size_t start = 0;
  std::size_t colon = reach.find(':');
  for (int colons = 0, fields = 0; colon != kNowhere && colons < kMaxColons && fields < kMaxFields;
       ++colons, colon = reach.find(':', colon + 1)) {
    const std::string_view rest = text.substr(colon + 1);
    if (!rest.empty() && rest.front() != ' ' && (place.empty() || rest.front() == ':')) continue;
    const std::string_view field = trim(text.substr(start, colon - start));
    const std::string_view words = trim_left(rest);
    if (field.empty()) break;
    if (numbers_at(field) != kNowhere) {
      place = field;
      if (const auto heading = after_place(place, rest, vocabulary)) return *heading;
      if (found.kind == Heading::Kind::none && has_column(place)) {
        found = {Heading::Kind::diagnostic, Layout::placed, Severity::none, place, words};
      }
    } else {
      std::string_view before;
      Severity severity = field_severity(field, vocabulary, before);
      if (severity != Severity::none && !place.empty() && before.size() < kMaxWordBytes) {
        return {Heading::Kind::diagnostic, Layout::compiler, severity, place, words};
      }
      if (found.layout == Layout::tool) {
        // cargo puts `warning: ` before a compiler's lines.
        if (severity == Severity::error && fields > 1 && is_lower(text.front()) &&
            std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(start), ' ') < fields &&
            before.size() <= 6) {
          return {Heading::Kind::diagnostic, Layout::tool, severity, {}, words};
        }
      } else if (severity != Severity::none && is_tool_label(text.substr(0, start), before, words)) {
        found = {Heading::Kind::diagnostic, Layout::tool, severity, {}, words};
        if (severity != Severity::warning || start > 0) return found;
      } else if (severity = python_severity(field, vocabulary);
                 severity != Severity::none && !is_quoting(text.substr(0, start))) {
        return {Heading::Kind::diagnostic, Layout::exception, severity, place, words};
      }
      place = {};
    }
    const Start next = fields < 2 ? vocabulary.starts.prefix_of(words).meaning : Start::none;
    if (next == Start::lead && found.layout != Layout::tool) return {.kind = Heading::Kind::lead, .origin = place};
    if (next == Start::labelled_error && !contains(text.substr(0, colon), "\""))
      return {Heading::Kind::diagnostic, Layout::tool, Severity::error, place, words};
    start = colon + 1;
    ++fields;
  }
  // A language that the vocabulary lacks: the flag still shows a warning.
  if (found.layout == Layout::placed && text.ends_with(']') && contains(text, " [-W") && !contains(text, " [-Werror")) {
    found.severity = Severity::warning;
  }
  return found;
}

std::optional<Location> parse_place(std::string_view origin) {
  const std::size_t at = numbers_at(origin);
  if (at == kNowhere) return std::nullopt;
  Location place;
  Cursor cursor(origin.substr(at + 1));
  cursor.number(place.line);
  if (cursor.eat(':') || cursor.eat(',')) cursor.number(place.column);

  // Other output may stand before the path, and the path may hold spaces: it starts at a drive or a root if it has one.
  std::string_view file = origin.substr(0, at);
  const std::size_t drive = std::min(file.find(":\\"), file.find(":/"));
  if (drive != kNowhere && drive > 0 && (drive == 1 || !is_word(file[drive - 2]))) {
    file.remove_prefix(drive - 1);
  } else if (!file.starts_with('/') && !file.starts_with("..")) {
    file = after_last(file, ' ');
  }
  if (file.empty()) return std::nullopt;
  place.file = file;
  return place;
}

std::optional<Location> parse_frame(std::string_view text) {
  if (Cursor cursor(text); cursor.eat("File \"")) {
    Location place{.file = std::string(cursor.rest().substr(0, cursor.rest().find('"')))};
    if (cursor.past("\", line ", kReach) && cursor.number(place.line)) return place;
    return std::nullopt;
  }
  if (const std::size_t at = text.rfind(" at line "); at != kNowhere) {  // nvcc: `... at line 12 of FILE`
    Location place;
    if (Cursor cursor(text.substr(at + 9)); cursor.number(place.line) && cursor.eat(" of ")) {
      place.file = cursor.rest();
      return place;
    }
  }
  text = text.substr(0, text.find(": "));
  if (text.ends_with(',') || text.ends_with(':')) text.remove_suffix(1);
  if (text.ends_with(')') && numbers_at(text) == kNowhere) text = text.substr(0, text.rfind(" ("));  // CMake's stack
  return parse_place(text);
}

bool is_gutter(std::string_view text) {
  Cursor cursor(text);
  return (cursor.digits() || cursor.eat("+++")) && cursor.eat(" |");
}

bool is_caret(std::string_view text) {
  return (text.starts_with('^') || text.starts_with('~')) &&
         std::all_of(text.begin(), text.end(), [](char c) { return c == '^' || c == '~' || c == ' '; });
}

}  // namespace buildwhy
