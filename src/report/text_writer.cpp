#include "report/text_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/abridge.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::size_t kNarrowest = 40;
constexpr std::size_t kIndent = 2;
constexpr std::size_t kHanging = 7;  // Under the text of `  fix: `.
constexpr std::size_t kProseColumns = 600;

// Where a row of `columns` ends: at a space, outside backticks if it can, since they often hold a command. A word
// that is too long stays whole.
std::size_t row_length(std::string_view text, std::size_t columns) {
  const std::size_t fits = first_columns(text, columns).size();
  if (fits == text.size()) return fits;
  const std::size_t start = text.find_first_not_of(' ');
  const std::size_t space = text.rfind(' ', fits);
  if (space == kNone || space < start) return std::min(text.find(' ', fits), text.size());
  const std::string_view row = text.substr(0, space);
  if (std::ranges::count(row, '`') % 2 == 0) {
    // Keeps `Python 3.12` in a list together.
    const std::size_t comma = row.rfind(", ");
    const bool splits_item = comma != kNone && comma > fits / 2 && space - comma < 14 && !has(row.substr(comma), "`") &&
                             space + 1 < text.size() && is_ascii_digit(text[space + 1]);
    return splits_item ? comma + 1 : space;
  }
  const std::size_t before_quote = row.rfind(' ', row.rfind('`'));
  return before_quote != kNone && before_quote > start && before_quote >= fits / 3 ? before_quote : space;
}

std::vector<std::string_view> wrap(std::string_view text, std::size_t first_row, std::size_t other_rows) {
  std::vector<std::string_view> rows;
  do {
    rows.push_back(text.substr(0, row_length(text, rows.empty() ? first_row : other_rows)));
    text.remove_prefix(std::min(text.find_first_not_of(' ', rows.back().size()), text.size()));
  } while (!text.empty());
  return rows;
}

Style style_of(const Finding& finding) {
  if (finding.role == Role::root_cause) return Style::error;
  return finding.role == Role::warning ? Style::warning : Style::note;
}

std::size_t gutter_width(const Finding& finding) {
  std::uint64_t last = 0;
  for (const auto* lines : {&finding.excerpt, &finding.evidence}) {
    for (const ExcerptLine& line : *lines) last = std::max(last, line.log_line);
  }
  return kIndent + std::max<std::size_t>(std::to_string(last).size(), 3);
}

}  // namespace

TextWriter::TextWriter(const RenderOptions& options)
    : all_(options.all),
      colour_(options.colour),
      width_(options.width == 0 ? 0 : std::max(options.width, kNarrowest)) {}

void TextWriter::paragraph(std::size_t indent, std::string_view label, Style label_style, std::string_view text,
                           Style style) {
  std::string start(indent, ' ');
  std::size_t used = indent;
  if (!label.empty()) {
    start += styled(label, label_style) + ' ';
    used += count_columns(label) + 1;
  }
  if (width_ == 0) return line(start + styled(text, style));

  const std::size_t hanging = label.empty() ? indent : kHanging;
  // A long label leaves no room for the first word.
  if (!label.empty() && used + count_columns(text.substr(0, text.find(' '))) > width_) {
    start.pop_back();
    line(start);
    start.assign(used = hanging, ' ');
  }
  for (const std::string_view row : wrap(text, width_ - std::min(used, width_), width_ - hanging)) {
    line(start + styled(row, style));
    start.assign(hanging, ' ');
  }
}

void TextWriter::heading(std::string_view text) {
  gap();
  paragraph(0, "", Style::plain, text, Style::strong);
  after_finding_ = false;
}

void TextWriter::remarks(std::span<const Remark> remarks) {
  if (std::exchange(after_finding_, false)) gap();
  for (const Remark& remark : remarks) paragraph(kIndent, std::string(remark.label) + ":", Style::faint, remark.text);
}

void TextWriter::verbatim(std::size_t indent, std::string_view text, Style style) {
  for (const std::string_view row : split(text, '\n')) line(std::string(indent, ' ') + styled(row, style));
}

void TextWriter::fix(std::string_view label, const Fix& fix) {
  paragraph(kIndent, std::string(label) + ":", Style::fix, abridged(fix.text, kProseColumns));
  if (fix.command) verbatim(kHanging + kIndent, *fix.command, Style::strong);
}

void TextWriter::finding(const Finding& finding, Detail detail) {
  if (detail != Detail::title || after_finding_) gap();
  after_finding_ = true;
  std::string title = abridged(finding.title, kTitleColumns);
  if (const std::string qualifier = caveat(finding); !qualifier.empty()) title += " (" + qualifier + ")";
  paragraph(0, fmt::format("{}[{}]:", severity(finding), finding.rule), style_of(finding), title, Style::strong);
  if (detail == Detail::title) return;

  // With no advice to give, the log's own lines are all that the reader has.
  const std::size_t most_lines = finding.fixes.empty() ? 8 : 5;
  const std::size_t gutter = gutter_width(finding);
  const auto quoted = chosen(finding.excerpt, finding.log_line, detail == Detail::full ? most_lines : 1, gutter);
  quote(quoted, gutter);
  places(finding, quoted, detail);
  if (detail == Detail::brief) {
    if (finding.fixes.empty() || std::ranges::count(written_, finding.fixes.front()) > 0) return;
    return fix(fix_label(finding), written_.emplace_back(finding.fixes.front()));
  }

  if (!finding.why.empty()) paragraph(kIndent, "why:", Style::note, abridged(finding.why, kProseColumns));
  quote(chosen(finding.evidence, 0, 3, gutter), gutter);
  for (const Fix& each : finding.fixes) fix(fix_label(finding), all_ ? each : written_.emplace_back(each));
  if (!finding.link.empty()) paragraph(kIndent, "see:", Style::note, finding.link);
  if (all_ && !finding.check.empty()) paragraph(kIndent, "check:", Style::note, finding.check);
  if (all_ && !finding.failing_command.empty()) {
    verbatim(kIndent, "failing command:", Style::faint);
    verbatim(kHanging + kIndent, finding.failing_command);
  }
}

std::string TextWriter::str() const { return defuse(out_); }

void TextWriter::line(std::string_view text) {
  if (gap_) out_ += '\n';
  gap_ = false;
  out_.append(text.substr(0, text.find_last_not_of(' ') + 1)) += '\n';
}

// No yellow, blue, black or white: each is unreadable on some common background.
std::string TextWriter::styled(std::string_view text, Style style) const {
  constexpr std::array kCodes{"", "1", "2", "1;31", "1;35", "1;36", "1;32"};
  if (!colour_ || style == Style::plain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(style)), text);
}

std::string TextWriter::abridged(std::string_view text, std::size_t columns) const {
  return all_ ? std::string(text) : abridge(text, columns);
}

std::vector<ExcerptLine> TextWriter::chosen(const std::vector<ExcerptLine>& lines, std::uint64_t message_line,
                                            std::size_t count, std::size_t gutter) const {
  if (all_) return with_carets_aligned(lines);
  if (width_ == 0) return abridge(lines, message_line, {.lines = count});
  const std::size_t columns = width_ - gutter - 3;
  return abridge(lines, message_line, {count, columns, count == 1 ? columns * 3 / 2 : columns * 5 / 2});
}

void TextWriter::quote(std::span<const ExcerptLine> lines, std::size_t gutter) {
  const std::size_t columns = all_ || width_ == 0 ? kNone : width_ - gutter - 3;
  for (const ExcerptLine& quoted : lines) {
    std::string number = std::to_string(quoted.log_line);
    for (const std::string_view row : wrap(quoted.text, columns, columns - kIndent)) {
      line(styled(fmt::format("{:>{}} |", number, gutter), Style::faint) +
           std::string(number.empty() ? 3 : 1, ' ').append(row));
      number.clear();
    }
  }
}

// Each place is given whole, unless the quoted lines show it in the form that an editor opens.
void TextWriter::places(const Finding& finding, std::span<const ExcerptLine> quoted, Detail detail) {
  const auto is_quoted = [&](std::string_view text) {
    return std::ranges::any_of(quoted, [&](const ExcerptLine& each) { return has(each.text, text); });
  };
  const auto write = [&](std::string_view label, const Location& location) {
    line(std::string(kIndent, ' ') + styled(label, Style::faint) + ' ' + place(location));
  };
  if (detail == Detail::full && finding.location && finding.location->line != 0 &&
      !is_quoted(place(*finding.location))) {
    write("at:", *finding.location);
  }
  if (finding.user_location) write("from:", *finding.user_location);

  // A single file is worth naming only where no place names it.
  const Location* own = finding.user_location ? &*finding.user_location
                        : finding.location    ? &*finding.location
                                              : nullptr;
  const auto base = [](std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); };
  if (detail != Detail::full || finding.units.empty()) return;
  const std::string_view unit = base(finding.units.front());
  if (finding.units.size() == 1 && ((own != nullptr && base(own->file) == unit) || is_quoted(unit))) return;
  const std::string units = first_few(finding.units, all_ ? kNone : 2, finding.units.size());
  paragraph(kIndent, "compiling:", Style::faint, abridged(units, width_ == 0 ? kTitleColumns : width_ - 13));
}

}  // namespace buildwhy
