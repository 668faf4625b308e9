#include "report/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "report/facts.hpp"
#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

bool can_hide(const Finding& finding) {
  return finding.role == Role::warning || (finding.role == Role::context && finding.minor);
}

std::uint32_t source_line(const Finding& finding) { return finding.location ? finding.location->line : 0; }

struct WarningShares {
  std::vector<std::uint64_t> kept;  // For each finding, its part of `warning_count`.
  std::uint64_t unkept = 0;         // Only counted, since there were too many.
};

// The errors that a build got past have the role of warnings, but follow them and are not in `warning_count`.
WarningShares share_warnings(const Build& build) {
  WarningShares shares{.unkept = build.warning_count};
  for (const Finding& finding : build.findings) {
    shares.unkept -=
        shares.kept.emplace_back(finding.role == Role::warning ? std::min(finding.count, shares.unkept) : 0);
  }
  return shares;
}

struct Known {
  std::map<std::string, std::multiset<std::uint32_t>, std::less<>> lines;  // By fingerprint.
  std::uint64_t unkept_warnings = 0;
  Environment environment;
};

Known gather(const Report& baseline) {
  Known known;
  for (const Build& build : baseline.builds) {
    for (const Finding& finding : build.findings) {
      if (can_hide(finding)) known.lines[finding.fingerprint].insert(source_line(finding));
    }
    known.unkept_warnings += share_warnings(build).unkept;
    for (const auto& [name, fact] : build.environment) known.environment[name] = fact;
  }
  return known;
}

// A fingerprint leaves out the line, so that a warning is known again after an edit above it. Each old warning hides
// one new one, those that have not moved first, so that a second of the same kind in a file is still new.
void hide_known(Build& build, Known known) {
  std::vector<bool> hidden(build.findings.size());
  for (const bool moved : {false, true}) {
    for (std::size_t i = 0; i < hidden.size(); ++i) {
      const Finding& finding = build.findings[i];
      if (hidden[i] || !can_hide(finding)) continue;
      auto& lines = known.lines[finding.fingerprint];
      const auto line = moved ? lines.begin() : lines.find(source_line(finding));
      hidden[i] = line != lines.end();
      if (hidden[i]) lines.erase(line);
    }
  }

  const WarningShares shares = share_warnings(build);
  build.warning_count = shares.unkept - std::min(shares.unkept, known.unkept_warnings);
  std::vector<Finding> kept;
  std::uint64_t new_warnings = 0;
  for (std::size_t i = 0; i < hidden.size(); ++i) {
    if (hidden[i]) continue;
    Finding& finding = kept.emplace_back(std::move(build.findings[i]));
    if (shares.kept[i] == 0) continue;
    finding.minor = false;  // A new warning is what the reader came for.
    build.warning_count += shares.kept[i];
    ++new_warnings;
  }
  build.findings = std::move(kept);
  build.warning_kinds = std::min(build.warning_kinds, new_warnings);
}

// One log may give `13.2` where the other gives `13.2.0`.
bool same_version(const std::string& a, const std::string& b) {
  return a == b || a.starts_with(b + ".") || b.starts_with(a + ".") || a.starts_with(b + "+") || b.starts_with(a + "+");
}

void add_toolchain_change(Build& build, const Environment& before) {
  Finding change{.rule = "baseline/toolchain-changed", .role = Role::context, .confidence = Confidence::high};
  std::vector<std::string> changes;
  for (const auto& [name, fact] : build.environment) {
    const auto old = before.find(name);
    if (!describes_toolchain(name) || old == before.end() || same_version(old->second.value, fact.value)) continue;
    changes.push_back(fmt::format("{} {} became {}", fact_label(name), old->second.value, fact.value));
    if (change.log_line == 0) change.log_line = fact.log_line;
  }
  if (changes.empty()) return;
  change.owner = Owner::environment;
  change.title = "since the baseline, " + join(changes, ", ");
  change.fingerprint = change.rule;
  // In a failed build it may well be the explanation. In an incomplete one, the first finding must say why.
  const auto at = std::ranges::find_if(build.findings, [&](const Finding& finding) {
    return finding.role > (build.outcome == Outcome::failed ? Role::root_cause : Role::context);
  });
  build.findings.insert(at, std::move(change));
}

}  // namespace

void apply_baseline(Report& report, const Report& baseline) {
  const Known known = gather(baseline);
  std::size_t hidden = 0;
  for (Build& build : report.builds) {
    hidden += build.findings.size();
    hide_known(build, known);
    hidden -= build.findings.size();
    add_toolchain_change(build, known.environment);
  }
  if (hidden > 0) report.notes.push_back("hid " + counted(hidden, "message") + " that the baseline has too");
}

bool has_warnings(const Report& report) {
  return std::ranges::any_of(report.builds, [](const Build& build) { return build.warning_count > 0; });
}

}  // namespace buildwhy
