#include "report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/abridge.hpp"
#include "report/facts.hpp"
#include "report/masker.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

constexpr std::string_view kAllHint = " (--all lists them)";

std::size_t most_listed(Role role, Outcome outcome) {
  switch (role) {
    case Role::root_cause:
      return 3;
    case Role::context:
      return outcome == Outcome::failed ? 2 : 5;
    case Role::warning:
      return outcome == Outcome::failed ? 0 : 5;
    case Role::consequence:
      break;
  }
  return 0;
}

void add_consequence(const Build& build, std::vector<Remark>& remarks) {
  const Finding* last = nullptr;
  for (const Finding& finding : build.findings) {
    if (finding.role == Role::consequence && !finding.minor && (last == nullptr || finding.log_line > last->log_line))
      last = &finding;
  }
  if (last == nullptr) return;
  const Finding finding = cleaned(*last);
  std::string text = abridge(finding.title.empty() ? finding.message : finding.title, 100);
  if (finding.log_line != 0) text += fmt::format(" (line {})", finding.log_line);
  remarks.push_back({"led to", text});
}

void add_counts(const Build& build, const RenderOptions& options, std::vector<Remark>& remarks) {
  std::map<Role, std::uint64_t> unlisted;
  std::uint64_t listed_warnings = 0;
  for (const Finding& finding : build.findings) ++unlisted[finding.role];
  for (const Finding* finding : listed_findings(build, options)) {
    --unlisted[finding->role];
    if (finding->role == Role::warning) listed_warnings += finding->count;
  }

  if (unlisted[Role::root_cause] > 0) {
    remarks.push_back({"also", counted(unlisted[Role::root_cause], "more error").append(kAllHint)});
  }
  std::vector<std::string> parts;
  if (build.warning_count > listed_warnings && !options.all) {
    parts.push_back(counted(build.warning_count - listed_warnings, listed_warnings > 0 ? "more warning" : "warning"));
    if (listed_warnings == 0 && build.warning_kinds > 1) parts.back() += " of " + counted(build.warning_kinds, "kind");
  }
  if (unlisted[Role::context] > 0) parts.push_back(counted(unlisted[Role::context], "other message"));
  if (!parts.empty()) {
    remarks.push_back(
        {build.outcome == Outcome::failed ? "not the cause" : "not shown", join(parts, " and ").append(kAllHint)});
  }
  if (build.omitted_findings > 0) {
    remarks.push_back({"not kept", counted(build.omitted_findings, "more message") + ", to keep memory flat"});
  }
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : plural);
}

std::string first_few(const std::vector<std::string>& names, std::size_t shown, std::uint64_t total) {
  shown = std::min(shown, names.size());
  const std::string list = join(std::span(names).first(shown), ", ");
  return total > shown ? fmt::format("{} and {} more", list, total - shown) : list;
}

std::string place(const Location& location) {
  if (location.line == 0) return location.file;
  if (location.column == 0) return fmt::format("{}:{}", location.file, location.line);
  return fmt::format("{}:{}:{}", location.file, location.line, location.column);
}

std::string numbered(std::span<const ExcerptLine> lines) {
  std::size_t width = 0;
  for (const ExcerptLine& line : lines) width = std::max(width, std::to_string(line.log_line).size());
  std::vector<std::string> rows;
  for (const ExcerptLine& line : lines) rows.push_back(fmt::format("{:>{}} | {}", line.log_line, width, line.text));
  return join(rows, "\n");
}

std::string_view severity(const Finding& finding) {
  if (finding.role == Role::root_cause) return "error";
  return finding.role == Role::warning ? "warning" : "note";
}

std::string_view outcome_phrase(Outcome outcome) {
  switch (outcome) {
    case Outcome::failed:
      return "failed";
    case Outcome::incomplete:
      return "is incomplete";
    case Outcome::not_a_log:
      return "is not a build log";
    case Outcome::no_failure:
      break;
  }
  return "shows no failure";
}

std::string build_heading(const Report& report, std::size_t first, std::size_t last) {
  const std::string lines =
      fmt::format("(lines {}-{})", report.builds[first].first_line, report.builds[last].last_line);
  if (first != last)
    return fmt::format("Builds {}-{} of {} {} show no failure", first + 1, last + 1, report.builds.size(), lines);
  return fmt::format("Build {} of {} {} {}", first + 1, report.builds.size(), lines,
                     outcome_phrase(report.builds[first].outcome));
}

std::string closing_line(const Report& report) {
  const Outcome last = report.builds.back().outcome;
  const auto failed = std::ranges::count(report.builds, Outcome::failed, &Build::outcome);
  const std::string start =
      fmt::format("{} of {} builds failed. The last one {}", failed, report.builds.size(), outcome_phrase(last));
  const Finding* cause = main_cause(report);
  if (last != Outcome::failed || cause == nullptr) return start + ".";
  return start + ": " + abridge(cleaned(*cause).title, kTitleColumns);
}

std::string caveat(const Finding& finding) {
  std::vector<std::string> parts;
  if (finding.role == Role::root_cause && finding.confidence != Confidence::high) {
    parts.push_back(fmt::format("{} confidence", to_string(finding.confidence)));
  }
  if (finding.count > 1) parts.push_back(fmt::format("{} times", finding.count));
  if (finding.retryable) parts.emplace_back("a retry can help");
  return join(parts, ", ");
}

std::string_view fix_label(const Finding& finding) { return finding.from_project ? "project's fix" : "fix"; }

std::vector<const Finding*> listed_findings(const Build& build, const RenderOptions& options) {
  std::vector<const Finding*> listed;
  std::map<Role, std::size_t> counts;
  for (const Finding& finding : build.findings) {
    const bool first_cause = finding.role == Role::root_cause && listed.empty();
    if (options.all || first_cause ||
        (!finding.minor && counts[finding.role] < most_listed(finding.role, build.outcome))) {
      listed.push_back(&finding);
      ++counts[finding.role];
    }
  }
  return listed;
}

std::vector<Remark> build_remarks(const Build& build, const RenderOptions& options) {
  std::vector<Remark> remarks;
  if (!options.all) add_consequence(build, remarks);
  add_counts(build, options, remarks);
  if (std::string tools = toolchain_line(build.environment); !tools.empty()) remarks.push_back({"toolchain", tools});
  if (build.outcome == Outcome::failed && !build.missing_facts.empty()) {
    remarks.push_back({"not in the log", missing_versions(build) + "; on the machine that built it, add --probe"});
  }
  return remarks;
}

std::vector<Remark> report_remarks(const Report& report) {
  std::vector<Remark> remarks;
  if (report.omitted_builds > 0) {
    remarks.push_back({"not kept", counted(report.omitted_builds, "more build") + ", to keep memory flat"});
  }
  for (const std::string& note : report.notes) remarks.push_back({"note", cleaned(note)});
  return remarks;
}

}  // namespace buildwhy
