#include "report/triage.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "report/abridge.hpp"
#include "report/facts.hpp"
#include "report/masker.hpp"
#include "report/strings.hpp"
#include "report/triage_table.hpp"
#include "report/verdict.hpp"

namespace buildwhy {
namespace {

// Past the first bound, new causes are grouped by their rule alone; past the second, all in one group.
constexpr std::size_t kMaxExactGroups = 2000;
constexpr std::size_t kMaxGroups = 4000;
constexpr std::size_t kMaxSources = 100;

// Returns whether it comes first by name.
bool add_source(LogList& logs, std::string source) {
  ++logs.count;
  const auto at = std::ranges::upper_bound(logs.sources, source);
  const bool first = at == logs.sources.begin();
  logs.sources.insert(at, std::move(source));
  if (logs.sources.size() > kMaxSources) logs.sources.pop_back();
  return first;
}

// A finding can hold kilobytes that no table shows.
Finding lightened(const Finding& cause) {
  Finding finding = cleaned(cause);
  finding.excerpt = abridge(finding.excerpt, finding.log_line);
  finding.evidence = abridge(finding.evidence, 0);
  finding.message = abridge(finding.message, 400);
  std::string().swap(finding.failing_command);
  finding.units = std::vector<std::string>();
  finding.count = 1;
  return finding;
}

Finding unknown_cause() {
  return {.rule = "triage/other-causes", .role = Role::root_cause, .title = "other causes", .fingerprint = "other"};
}

}  // namespace

struct Triage::State {
  TriageTable table;  // Without its groups.
  std::map<std::string, TriageGroup> groups;

  void add_failure(const Report& report, std::string source) {
    const Finding* cause = main_cause(report);
    std::string key = cause == nullptr ? "" : cause->rule + ' ' + cause->fingerprint;
    if (cause != nullptr && groups.size() >= kMaxExactGroups && !groups.contains(key)) key = cause->rule;
    if (groups.size() >= kMaxGroups && !groups.contains(key)) key.clear();

    TriageGroup& group = groups[key];
    const bool first = add_source(group.logs, std::move(source));
    if (key.empty()) {
      group.cause = unknown_cause();
      return;
    }
    if (first) {
      group.cause = lightened(*cause);
      if (key == cause->rule) group.cause.title = "other failures of this kind, such as: " + group.cause.title;
    }

    const Environment& environment = main_build(report)->environment;
    if (group.logs.count == 1) group.environment = environment;
    std::erase_if(group.environment, [&](const auto& shared) {
      const auto fact = environment.find(shared.first);
      return !describes_toolchain(shared.first) || fact == environment.end() ||
             fact->second.value != shared.second.value;
    });
    if (first) {
      for (auto& [name, fact] : group.environment) fact = environment.at(name);
    }
  }
};

Triage::Triage() : state_(std::make_unique<State>()) {}

Triage::~Triage() = default;

void Triage::add(const Report& report) {
  TriageTable& table = state_->table;
  switch (report.outcome) {
    case Outcome::failed:
      ++table.counts.failed;
      state_->add_failure(report, cleaned(report.source));
      break;
    case Outcome::no_failure:
      ++table.counts.no_failure;
      break;
    case Outcome::incomplete:
      ++table.counts.incomplete;
      add_source(table.incomplete, cleaned(report.source));
      break;
    case Outcome::not_a_log:
      ++table.counts.not_a_log;
      add_source(table.not_a_log, cleaned(report.source));
      break;
  }
}

void Triage::add_unreadable(const std::string& source, const std::string& reason) {
  ++state_->table.counts.unreadable;
  add_source(state_->table.unreadable, cleaned(has(reason, source) ? reason : source + " (" + reason + ")"));
}

TriageCounts Triage::counts() const { return state_->table.counts; }

std::string Triage::render(Format format, const RenderOptions& options) const {
  TriageTable table = state_->table;
  for (const auto& [key, group] : state_->groups) table.groups.push_back(group);
  std::ranges::stable_sort(table.groups, [](const TriageGroup& a, const TriageGroup& b) {
    return a.logs.count != b.logs.count ? a.logs.count > b.logs.count : a.logs.sources < b.logs.sources;
  });
  return buildwhy::render(table, format, options);
}

}  // namespace buildwhy
