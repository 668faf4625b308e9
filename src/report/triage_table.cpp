#include "report/triage_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "report/abridge.hpp"
#include "report/facts.hpp"
#include "report/json.hpp"
#include "report/markdown_text.hpp"
#include "report/markdown_writer.hpp"
#include "report/strings.hpp"
#include "report/text_writer.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kGroupsInDetail = 10;
constexpr std::size_t kGroupsInTable = 100;

std::string names(const LogList& logs, const RenderOptions& options) {
  if (options.all) return first_few(logs.sources, logs.sources.size(), logs.count);
  std::vector<std::string> first;
  for (std::size_t i = 0; i < std::min<std::size_t>(logs.sources.size(), 3); ++i)
    first.push_back(abridge(logs.sources[i], 100));
  return first_few(first, first.size(), logs.count);
}

std::string totals(const TriageTable& table) {
  const TriageCounts& counts = table.counts;
  std::vector<std::string> parts{fmt::format("{} failed", counts.failed)};
  if (counts.failed > 0) parts.back() += " from " + counted(table.groups.size(), "cause");
  if (counts.no_failure > 0) parts.push_back(fmt::format("{} with no failure", counts.no_failure));
  if (counts.incomplete > 0) parts.push_back(fmt::format("{} incomplete", counts.incomplete));
  if (counts.not_a_log > 0) parts.push_back(fmt::format("{} not from a build", counts.not_a_log));
  if (counts.unreadable > 0) parts.push_back(fmt::format("{} unreadable", counts.unreadable));
  const auto logs = counts.failed + counts.no_failure + counts.incomplete + counts.not_a_log + counts.unreadable;
  return counted(logs, "log") + ": " + join(parts, ", ");
}

std::span<const TriageGroup> largest(const TriageTable& table, std::size_t count, const RenderOptions& options) {
  return std::span(table.groups).first(options.all ? table.groups.size() : std::min(count, table.groups.size()));
}

std::vector<Remark> group_remarks(const TriageGroup& group, const RenderOptions& options) {
  std::vector<Remark> remarks{{"in", names(group.logs, options)}};
  if (std::string shared = toolchain_line(group.environment); !shared.empty()) {
    remarks.push_back({group.logs.count > 1 ? "all with" : "toolchain", shared});
  }
  return remarks;
}

void write_rest(Page& page, const TriageTable& table, const RenderOptions& options) {
  std::vector<Remark> remarks;
  if (const std::size_t more = table.groups.size() - largest(table, kGroupsInTable, options).size(); more > 0) {
    remarks.push_back({"not shown", counted(more, "smaller group") + " (--all lists them)"});
  }
  if (table.incomplete.count > 0) remarks.push_back({"cancelled or cut off", names(table.incomplete, options)});
  if (table.not_a_log.count > 0) remarks.push_back({"not build logs", names(table.not_a_log, options)});
  if (table.unreadable.count > 0) remarks.push_back({"unreadable", names(table.unreadable, options)});
  if (remarks.empty()) return;
  page.heading("Apart from these");
  page.remarks(remarks);
}

std::string as_text(const TriageTable& table, const RenderOptions& options) {
  TextWriter writer(options);
  writer.heading(totals(table));
  for (const TriageGroup& group : largest(table, kGroupsInTable, options)) {
    const bool detailed = options.all || &group < table.groups.data() + kGroupsInDetail;
    writer.gap();
    writer.paragraph(0, counted(group.logs.count, "log") + " [" + group.cause.rule + "]:", Style::error,
                     abridge(group.cause.title, kTitleColumns), Style::strong);
    writer.remarks(group_remarks(group, options));
    if (detailed && !group.cause.fixes.empty()) writer.fix(fix_label(group.cause), group.cause.fixes.front());
  }
  write_rest(writer, table, options);
  return writer.str();
}

std::string as_markdown(const TriageTable& table, const RenderOptions& options) {
  MarkdownWriter writer(options);
  writer.heading(totals(table));
  std::string rows;
  for (const TriageGroup& group : largest(table, kGroupsInTable, {})) {
    rows += markdown_row(std::array{std::to_string(group.logs.count), abridge(group.cause.title, kTitleColumns),
                                    "`" + group.cause.rule + "`", names(group.logs, {})});
  }
  if (!rows.empty()) writer.block(markdown_header(std::to_array<std::string>({"Logs", "Cause", "Rule", "In"})) + rows);
  for (const TriageGroup& group : largest(table, kGroupsInDetail, options)) {
    writer.finding(group.cause, Detail::full);
    writer.remarks(group_remarks(group, options));
  }
  write_rest(writer, table, options);
  return writer.str();
}

// A report for each group, which the formats for CI take as they take any other.
std::vector<Report> as_reports(const TriageTable& table) {
  std::vector<Report> reports;
  for (const TriageGroup& group : table.groups) {
    Finding cause = group.cause;
    cause.title = counted(group.logs.count, "log") + ": " + cause.title;
    cause.message += (cause.message.empty() ? "in " : " - in ") + names(group.logs, {});
    reports.push_back(
        {group.logs.sources.front(), Outcome::failed, {{.outcome = Outcome::failed, .findings = {cause}}}});
  }
  for (const std::string& source : table.incomplete.sources) reports.push_back({source, Outcome::incomplete});
  if (table.counts.no_failure > 0) reports.push_back({counted(table.counts.no_failure, "log") + " with no failure"});
  return reports;
}

}  // namespace

std::string render(const TriageTable& table, Format format, const RenderOptions& options) {
  if (format == Format::text) return as_text(table, options);
  if (format == Format::markdown) return as_markdown(table, options);
  if (format == Format::json) return render_json(table);
  return render(as_reports(table), format, options);
}

}  // namespace buildwhy
