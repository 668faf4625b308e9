#include "report/environment.hpp"

#include <algorithm>
#include <array>

#include "report/facts.hpp"
#include "report/markdown_text.hpp"
#include "report/markdown_writer.hpp"
#include "report/masker.hpp"
#include "report/safe_text.hpp"
#include "report/text_writer.hpp"

namespace buildwhy {
namespace {

constexpr std::string_view kHeading = "This machine";

void write_findings(Page& page, const Report& report) {
  page.remarks(report_remarks(report));
  const std::vector<Finding>& findings = report.builds.at(0).findings;
  for (const Finding& finding : findings) page.finding(cleaned(finding), Detail::full);
  const auto conflicts = static_cast<std::uint64_t>(std::ranges::count(findings, Role::root_cause, &Finding::role));
  page.heading(conflicts == 0 ? "No conflict found" : counted(conflicts, "conflict") + " found");
}

std::string as_text(const Report& report, const std::vector<FactRow>& rows, const RenderOptions& options) {
  TextWriter writer(options);
  writer.heading(kHeading);
  std::size_t width = 0;
  for (const FactRow& row : rows) width = std::max(width, count_columns(row.label));
  for (const FactRow& row : rows) {
    writer.verbatim(2, row.label + std::string(width + 2 - count_columns(row.label), ' ') + row.value);
  }
  writer.gap();
  write_findings(writer, report);
  return writer.str();
}

std::string as_markdown(const Report& report, const std::vector<FactRow>& rows, const RenderOptions& options) {
  MarkdownWriter writer(options);
  writer.heading(kHeading);
  std::string table = markdown_header(std::to_array<std::string>({"Part", "Found"}));
  for (const FactRow& row : rows) table += markdown_row(std::array{row.label, row.value});
  writer.block(table);
  write_findings(writer, report);
  return writer.str();
}

}  // namespace

std::string render_environment(const Report& report, Format format, const RenderOptions& options) {
  const std::vector<FactRow> rows = fact_rows(report.builds.at(0).environment, FactChoice::all);
  if (format == Format::text) return as_text(report, rows, options);
  if (format == Format::markdown) return as_markdown(report, rows, options);
  return render(report, format, options);
}

}  // namespace buildwhy
