#include "report/ci_finding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "report/abridge.hpp"
#include "report/masker.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

std::optional<Location> resolve(const Finding& finding, const RenderOptions& options) {
  if (!options.resolve) return std::nullopt;
  for (const auto* location : {&finding.location, &finding.user_location}) {
    if (!*location) continue;
    if (const auto file = options.resolve((*location)->file)) {
      return Location{printable(*file), (*location)->line, (*location)->column};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<CiFinding> collect_for_ci(std::span<const Report> reports, Selection selection,
                                      const RenderOptions& options) {
  std::vector<CiFinding> items;
  std::map<std::tuple<Role, std::string_view, std::string_view, std::string>, std::size_t> known;
  for (const Report& report : reports) {
    // The last build first: it is the one that the job ended on.
    for (auto build = report.builds.rbegin(); build != report.builds.rend(); ++build) {
      const std::vector<const Finding*> listed = listed_findings(*build, options);
      for (const Finding& finding : build->findings) {
        const bool notable = finding.role == Role::root_cause || std::ranges::binary_search(listed, &finding);
        const bool tracked = finding.role == Role::warning && selection == Selection::with_warnings;
        if (finding.role == Role::consequence || !(notable || tracked)) continue;
        const std::optional<Location> own = resolve(finding, options);
        if (!notable && !own) continue;

        const auto [entry, is_new] =
            known.try_emplace({finding.role, finding.rule, finding.fingerprint, own ? place(*own) : ""}, items.size());
        if (is_new) {
          // Under `buildwhy run` the source is the command, which is no name for a log.
          items.push_back(
              {cleaned(finding), own, report.source == build->command ? "build-output" : cleaned(report.source)});
        } else {
          items[entry->second].finding.count += finding.count;
        }
      }
    }
  }
  std::ranges::stable_sort(items, {}, [](const CiFinding& item) { return item.finding.role; });
  return items;
}

std::string ci_title(const CiFinding& item) {
  const Finding& finding = item.finding;
  return cut_to_bytes(abridge(finding.title.empty() ? finding.rule : finding.title, kTitleColumns), 240);
}

// Each part has its own limit, so that a long message cannot push the fixes out.
std::string ci_body(const CiFinding& item) {
  const Finding& finding = item.finding;
  std::vector<std::string> lines;
  if (!finding.message.empty()) {
    lines.push_back(abridge(finding.message, 400));
  } else {
    for (ExcerptLine& line : abridge(finding.excerpt, finding.log_line, {.lines = 1})) lines.push_back(line.text);
  }
  if (finding.location && (!item.place || finding.user_location)) {
    lines.push_back("at: " + abridge(place(*finding.location), 200));
  }
  if (!finding.why.empty()) lines.push_back("why: " + abridge(finding.why, 600));
  for (const Fix& fix : finding.fixes) {
    lines.push_back(fmt::format("{}: {}", fix_label(finding), abridge(fix.text, 400)));
    if (fix.command && fix.command->size() <= 400) lines.push_back("    " + *fix.command);
  }
  if (!finding.link.empty()) lines.push_back("see: " + finding.link);

  std::vector<std::string> origin{finding.rule};
  if (finding.log_line != 0)
    origin.push_back(fmt::format("line {} of {}", finding.log_line, abridge(item.source, 100)));
  if (std::string qualifier = caveat(finding); !qualifier.empty()) origin.push_back(qualifier);
  lines.push_back("(" + join(origin, ", ") + ")");
  return cut_to_bytes(defuse(join(lines, "\n")), 3800);
}

Location place_or_log(const CiFinding& item) {
  Location location;
  if (item.place) {
    location = *item.place;
  } else {
    // The name alone, since the formats want a relative path.
    location.file = item.source.substr(item.source.find_last_of("/\\") + 1);
    if (location.file.empty()) location.file = "log";
    location.line = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(item.finding.log_line, std::numeric_limits<std::int32_t>::max()));
  }
  location.line = std::max(location.line, 1U);
  return location;
}

}  // namespace buildwhy
