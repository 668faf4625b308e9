#include "report/abridge.hpp"

#include <algorithm>

#include "report/safe_text.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kSeparators = "/\\";
constexpr std::string_view kAroundPaths = " '\"`(),=<>[];";
constexpr std::size_t kShortPath = 32;

// The length of the word at the start of `text`. A Windows path goes on past the spaces in its folders' names.
std::size_t word_length(std::string_view text) {
  std::size_t end = std::min(text.find_first_of(kAroundPaths), text.size());
  if (end < 3 || text[1] != ':' || !is_one_of(text[2], kSeparators)) return end;
  while (end < text.size() && is_one_of(text[end], " (")) {
    const std::string_view next = text.substr(end, 32);
    const std::size_t separator = next.find_first_of("/\\:'\"`,-");
    if (separator == kNone || !is_one_of(next[separator], kSeparators) || next[separator - 1] == ' ') break;
    end = std::min(text.find_first_of(kAroundPaths, end + separator), text.size());
  }
  return end;
}

std::string shorten_path(std::string_view word, int kept_parts) {
  if (word.size() <= kShortPath || has(word, "://")) return std::string(word);
  // Keeps the flag of `-I/path`, and an opening curly quote.
  const std::size_t start = is_ascii_alnum(word[0]) || word[0] == '.' ? 0 : word.find_first_of(kSeparators);
  std::size_t tail = word.size();
  for (int i = 0; i < kept_parts && tail != kNone && tail > 0; ++i) tail = word.find_last_of(kSeparators, tail - 1);
  if (tail == kNone || tail <= start + 6) return std::string(word);
  return std::string(word.substr(0, start)).append("...").append(word.substr(tail));
}

std::string shorten_first_path(std::string_view text) {
  const std::size_t start = std::min(text.find_first_not_of(' '), text.size());
  const std::size_t length = word_length(text.substr(start));
  return std::string(text.substr(0, start)) +
         shorten_path(text.substr(start, length), 2).append(text.substr(start + length));
}

std::string shorten_paths(std::string_view text, int kept_parts) {
  std::string out;
  while (!text.empty()) {
    const std::size_t length = std::max<std::size_t>(word_length(text), 1);
    out += shorten_path(text.substr(0, length), kept_parts);
    text.remove_prefix(length);
  }
  return out;
}

// Drops GCC's `[with T = ...]`, and the template arguments that are nested deeper than `kept_depth`.
std::string shorten_templates(std::string_view text, std::size_t kept_depth) {
  std::string out;
  std::vector<std::size_t> opened;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '[' && text.substr(at).starts_with("[with ")) {
      std::size_t depth = 1;
      while (depth > 0 && ++at < text.size()) {
        if (text[at] == '[') ++depth;
        if (text[at] == ']') --depth;
      }
      out += "[with ...]";
      continue;
    }
    if (c == '<' && !out.empty() && (is_ascii_alnum(out.back()) || out.back() == '_') && !out.ends_with("operator")) {
      opened.push_back(out.size() + 1);
    } else if (c == '>' && !opened.empty() && !out.ends_with('-')) {
      if (opened.size() > kept_depth && out.size() - opened.back() > 10) out.erase(opened.back()) += "...";
      opened.pop_back();
    }
    out += c;
  }
  return out;
}

// Cuts between words where that costs little.
std::string cut_middle(std::string_view text, std::size_t columns) {
  constexpr std::string_view kGap = " ... ";
  constexpr std::size_t kReach = 16;
  if (columns < 8 * kGap.size()) return cut_to_columns(text, columns);
  std::string_view head = first_columns(text, columns - columns / 4 - kGap.size() - 1);
  std::string_view tail = text.substr(first_columns(text, count_columns(text) - columns / 4).size());
  if (const std::size_t space = head.rfind(' '); space != kNone && head.size() - space <= kReach)
    head = head.substr(0, space);
  if (const std::size_t space = tail.find(' '); space < kReach) tail.remove_prefix(space + 1);
  return std::string(head).append(kGap).append(tail);
}

std::string shorten(std::string_view text, std::size_t columns) {
  std::string out(text);
  const auto too_long = [&] { return count_columns(out) > columns; };
  if (too_long()) out = shorten_paths(replace_all(out, "std::__cxx11::", "std::"), 2);
  if (too_long()) out = shorten_templates(out, 1);
  if (too_long()) out = shorten_paths(out, 1);
  if (too_long()) out = shorten_templates(out, 0);
  return out;
}

// Tools wrap their prose at about 80 columns. Such a line stays whole, even where it then takes two rows.
std::string shorten_context(std::string_view text, std::size_t columns) {
  constexpr std::size_t kProseColumns = 90;
  const std::string out = shorten(text, columns);
  return count_columns(out) <= kProseColumns ? out : cut_to_columns(out, columns);
}

bool is_blank(std::string_view line) { return line.find_first_not_of(" |") == kNone; }

bool is_caret(std::string_view line) { return !is_blank(line) && line.find_first_not_of(" |^~") == kNone; }

}  // namespace

std::string abridge(std::string_view text, std::size_t columns) {
  const std::string out = shorten(text, columns);
  return count_columns(out) > columns ? cut_middle(out, columns) : out;
}

std::vector<ExcerptLine> with_carets_aligned(std::vector<ExcerptLine> lines) {
  std::size_t gutter = 0;  // Where the bar is in the last `12 | source`.
  for (ExcerptLine& line : lines) {
    if (line.text.starts_with('|')) {
      line.text.insert(0, gutter, ' ');
    } else {
      gutter = line.text.find_first_not_of(" +0123456789");
      if (gutter == kNone || line.text[gutter] != '|') gutter = 0;
    }
  }
  // Without a gutter, nothing says where the caret was.
  std::erase_if(lines, [](const ExcerptLine& line) { return is_caret(line.text) && is_one_of(line.text[0], "^~"); });
  return lines;
}

std::vector<ExcerptLine> abridge(const std::vector<ExcerptLine>& lines, std::uint64_t message_line,
                                 const ExcerptLimits& limits) {
  const std::vector<ExcerptLine> aligned = with_carets_aligned(lines);
  std::vector<const ExcerptLine*> filled;
  std::size_t message = 0;
  for (const ExcerptLine& line : aligned) {
    if (is_blank(line.text)) continue;
    if (line.log_line == message_line) message = filled.size();
    filled.push_back(&line);
  }
  if (filled.empty()) return {};

  // What follows a message is its body or its source line. What precedes it matters where nothing follows, as in a
  // traceback.
  const std::size_t after = std::min(filled.size() - message - 1, limits.lines - 1);
  const std::size_t before = std::min({message, limits.lines - 1 - after, after == 0 ? limits.lines / 2 : 1});

  std::vector<ExcerptLine> kept;
  for (std::size_t i = message - before; i <= message + after; ++i) {
    const auto& [number, text] = *filled[i];
    if (i == message) {
      const bool fits = count_columns(text) <= limits.columns;
      kept.push_back({number, fits ? text : abridge(shorten_first_path(text), limits.message_columns)});
    } else if (is_caret(text)) {
      const std::string_view visible = first_columns(text, limits.columns);
      if (has(visible, "^")) kept.push_back({number, std::string(visible)});
    } else if (i + 1 < filled.size() && is_caret(filled[i + 1]->text)) {
      kept.push_back({number, cut_to_columns(text, limits.columns)});  // Keeps the caret under its column.
    } else {
      kept.push_back({number, shorten_context(text, limits.columns)});
    }
  }
  return kept;
}

}  // namespace buildwhy
