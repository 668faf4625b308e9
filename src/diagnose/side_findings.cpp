#include "diagnose/side_findings.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "diagnose/identity.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxListed = 40;  // Of cascades, and of errors that the build got past.

struct SideFindings {
  Build& build() { return result_.build; }
  std::vector<Finding>& findings() { return result_.build.findings; }

  void add_context(Finding finding) {
    finding.role = Role::context;
    // The cause has said it already.
    finding.minor = !findings().empty() && findings().front().role == Role::root_cause && finding.category &&
                    finding.category == findings().front().category;
    findings().push_back(std::move(finding));
  }

  bool silenced(const Explanation& explanation) {
    if (explanation.rule == nullptr || !knowledge_.ignores(*explanation.rule)) return false;
    result_.silenced.insert(explanation.rule->id);
    return true;
  }

  void add_sightings() {
    for (const auto& [rule, messages] : evidence_.sightings) {
      if (rule->level != Level::context) continue;
      const Explanation explanation = explainer_.explain_by(*rule, messages.front());
      if (explanation.rule != nullptr && !silenced(explanation))
        add_context(explainer_.finding(messages.front(), explanation, Role::context));
    }
  }

  Finding plain_finding(const Incident& incident, Role role) {
    Explanation explanation = explainer_.unexplained(incident.message);
    if (incident.level >= Level::cascade) explanation.rule = incident.rule;
    Finding finding = explainer_.finding(incident.message, std::move(explanation), role);
    finding.count = incident.count;
    return finding;
  }

  // In log order, so that the last is how the build ended.
  void add_consequences() {
    std::vector<const Incident*> cascades;
    std::copy_if(incidents_.begin(), incidents_.end(), std::back_inserter(cascades),
                 [](const Incident* incident) { return incident->level == Level::cascade && incident->stands(); });
    if (cascades.size() > kMaxListed) {
      build().omitted_findings += cascades.size() - kMaxListed;
      cascades.erase(cascades.begin() + kMaxListed / 2, cascades.end() - kMaxListed / 2);
    }
    for (const Incident* cascade : cascades) {
      if (cascade->message.line != findings().front().log_line)
        findings().push_back(plain_finding(*cascade, Role::consequence));
    }
  }

  void add_warnings() {
    std::unordered_map<std::uint64_t, std::size_t> by_key;
    std::set<std::string> kinds;
    std::uint64_t uncounted = build().warning_count = evidence_.warnings.total();
    for (const Warnings::Kept& kept : evidence_.warnings.kept()) {
      uncounted -= kept.count;
      const Explanation explanation =
          kept.known ? explainer_.explain(kept.message, kOnWarning) : explainer_.unexplained(kept.message);
      if (silenced(explanation)) {
        build().warning_count -= kept.count;
        continue;
      }
      const auto [found, fresh] = by_key.emplace(repeat_key(kept.message), findings().size());
      if (fresh) {
        kinds.insert(warning_kind(kept.message));
        Finding& finding = findings().emplace_back(explainer_.finding(kept.message, explanation, Role::warning));
        finding.minor =
            finding.fixes.empty() || explanation.rule->level == Level::harmless || build().outcome == Outcome::failed;
        finding.count = 0;
      }
      findings()[found->second].count += kept.count;
    }
    build().warning_kinds = kinds.size();
    build().omitted_findings += uncounted;
  }

  void add_passed_errors() {
    std::size_t listed = 0;
    for (const Incident* incident : incidents_) {
      const bool aside = !incident->stands() || build().outcome != Outcome::failed;
      if (!aside || (incident->message.severity == Severity::none && incident->level != Level::harmless)) continue;
      if (++listed > kMaxListed) continue;
      findings().push_back(plain_finding(*incident, Role::warning));
      findings().back().minor = true;
      if (incident->level != Level::harmless) findings().back().rule = "passed-error";
    }
    build().omitted_findings += listed - std::min(listed, kMaxListed);
  }

  Conclusion& result_;
  const Knowledge& knowledge_;
  const Evidence& evidence_;
  Explainer& explainer_;
  const std::vector<const Incident*>& incidents_;
};

}  // namespace

void add_side_findings(Conclusion& conclusion, const Knowledge& knowledge, const Evidence& evidence,
                       Explainer& explainer, const std::vector<const Incident*>& incidents) {
  SideFindings side{conclusion, knowledge, evidence, explainer, incidents};
  const bool failed = conclusion.build.outcome == Outcome::failed;
  if (failed) {
    for (Finding& conflict : explainer.conflicts()) side.add_context(std::move(conflict));
    side.add_consequences();
  }
  side.add_sightings();
  side.add_warnings();
  side.add_passed_errors();
}

}  // namespace buildwhy
