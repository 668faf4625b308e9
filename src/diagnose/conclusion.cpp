#include "diagnose/conclusion.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "diagnose/candidates.hpp"
#include "diagnose/identity.hpp"
#include "diagnose/subject.hpp"
#include "tokenize/draft.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kIncidentsReadForFacts = 12;
constexpr std::size_t kMaxHintedCauses = 3;
constexpr std::size_t kLastIncidents = 8;
constexpr std::size_t kMaxListed = 40;  // Of consequences, and of errors that the build got past.
constexpr std::uint64_t kMaxProgressOfExcerpt = 3;
constexpr std::size_t kMaxIncidentsOfProbe = 3;
constexpr std::uint64_t kMaxLinesAfterLastStep = 3;

bool stands(const Incident* incident) { return incident->state <= Incident::State::confirmed; }

void absorb(Finding& finding, std::uint64_t count, const std::vector<std::string>& units) {
  finding.count += count;
  for (const std::string& unit : units) {
    if (std::find(finding.units.begin(), finding.units.end(), unit) == finding.units.end())
      finding.units.push_back(unit);
  }
}

class Concluder {
 public:
  Concluder(const Knowledge& knowledge, Matcher& matcher, Evidence& evidence, const Circumstances& circumstances)
      : knowledge_(knowledge),
        evidence_(evidence),
        circumstances_(circumstances),
        explainer_(knowledge, matcher, evidence),
        candidates_(knowledge, explainer_, result_.silenced),
        incidents_(evidence.ledger.close(circumstances.ending.exit_status.value_or(0) != 0)) {
    std::copy_if(incidents_.begin(), incidents_.end(), std::back_inserter(standing_), stands);
    evidence.last_lines(evidence.last_stream).move_to(last_lines_);
  }

  Conclusion conclude() && {
    gather_facts();
    const std::optional<int> status = circumstances_.ending.exit_status;
    if (status != 0) gather_candidates();
    if (status ? *status != 0 : log_shows_failure()) {
      build().outcome = Outcome::failed;
      add_causes();
      for (Finding& conflict : explainer_.conflicts()) add_context(std::move(conflict));
    } else {
      standing_.clear();
      if (!status) add_doubts();
    }
    if (!result_.foreign) {
      add_sightings();
      add_consequences();
      add_warnings();
      add_passed_errors();
    }
    std::stable_sort(findings().begin(), findings().end(), [](const Finding& a, const Finding& b) {
      return std::tie(a.role, a.minor) < std::tie(b.role, b.minor);
    });
    build().environment = result_.foreign ? Environment() : evidence_.facts.environment();
    for (Finding& finding : findings()) {
      if (finding.minor)
        std::erase_if(finding.excerpt, [&](const ExcerptLine& line) { return line.log_line - finding.log_line > 2; });
    }
    build().command = evidence_.command;
    build().omitted_findings += evidence_.ledger.omitted() + candidates_.omitted();
    return std::move(result_);
  }

 private:
  Build& build() { return result_.build; }
  std::vector<Finding>& findings() { return result_.build.findings; }

  void gather_facts() {
    for (std::size_t i = 0; i < std::min(standing_.size(), kIncidentsReadForFacts); ++i) {
      evidence_.facts.read_text(context_of(standing_[i]->message), standing_[i]->message.line);
    }
    if (standing_.size() > kIncidentsReadForFacts)
      evidence_.facts.read_text(context_of(standing_.back()->message), standing_.back()->message.line);
    evidence_.facts.fill_in(circumstances_.earlier_versions);
    evidence_.facts.fill_in(circumstances_.ending.probed);
    if (const auto status = circumstances_.ending.exit_status)
      evidence_.facts.fill_in({{"exit_status", {std::to_string(*status)}}});
  }

  void gather_candidates() {
    for (std::size_t i = 0; i < standing_.size(); ++i)
      candidates_.add(*standing_[i], i + kLastIncidents >= standing_.size());
    Incident end;
    if (!standing_.empty()) end.episode = standing_.back()->episode + 1;
    end.order = UINT64_MAX;
    if (!evidence_.succeeded) candidates_.add_lines(last_lines_, end);
  }

  [[nodiscard]] bool is_excerpt() const { return evidence_.progress_lines <= kMaxProgressOfExcerpt; }

  // Whether a message that ends the log, with no failed step after it, is enough.
  [[nodiscard]] bool is_failure_alone(const Candidate& candidate) const {
    const Incident& incident = *candidate.incident;
    const std::uint32_t rank = candidate.explanation.rank();
    const bool sure = incident.strong() || (rank >= kSpecificRank && incident.message.severity == Severity::error);
    if (circumstances_.input == Input::foreign) return sure;
    // Someone who pastes only a probe's error wants it explained.
    if (incident.probe) return is_excerpt() && incidents_.size() <= kMaxIncidentsOfProbe && !evidence_.succeeded;
    if (evidence_.succeeded) {
      // What follows a success is often no part of the build, such as an upload.
      const bool known = rank >= kGeneralRank && candidate.explanation.rule->category != "network";
      return incident.message.layout == Layout::compiler ||
             (known && (incident.rule != nullptr || incident.message.severity == Severity::error));
    }
    if (incident.level != Level::suspect) return true;
    // Scripts often end in clean-up that complains.
    return rank >= kGeneralRank || (is_excerpt() && incident.rule != nullptr);
  }

  [[nodiscard]] bool log_shows_failure() const {
    const std::vector<Candidate>& list = candidates_.list();
    // A probe has its cascade too.
    const bool only_probes =
        std::any_of(incidents_.begin(), incidents_.end(), [](const Incident* incident) { return incident->probe; });
    return std::any_of(standing_.begin(), standing_.end(),
                       [&](const Incident* incident) {
                         return incident->level == Level::cascade &&
                                (incident->state == Incident::State::confirmed || !only_probes);
                       }) ||
           std::any_of(list.begin(), list.end(), [&](const Candidate& candidate) {
             return candidate.incident->state == Incident::State::confirmed || is_failure_alone(candidate);
           });
  }

  // A compiler's error that the build seemed to get past is still better than no cause at all.
  void reconsider_passed_errors() {
    const std::vector<Candidate>& list = candidates_.list();
    if (std::any_of(list.begin(), list.end(), [](const Candidate& c) {
          return c.incident->level == Level::fatal || c.explanation.rank() >= kGeneralRank;
        }))
      return;
    const Incident* last = nullptr;
    for (const Incident* incident : incidents_) {
      const bool eligible = incident->state == Incident::State::passed && incident->strong() &&
                            incident->message.layout != Layout::exception;
      if (eligible && (last == nullptr || last->step != incident->step)) last = incident;
    }
    if (last != nullptr) candidates_.add(*last, true);
  }

  void add_causes() {
    reconsider_passed_errors();
    const std::vector<const Candidate*> causes = rank_causes(candidates_.list());
    if (causes.empty()) return add_missing_cause();
    result_.aftermath = causes.front()->incident->level == Level::wrapper;
    std::vector<std::string> unknown;
    for (const Candidate* cause : causes) {
      Finding finding = finding_for(*cause, Role::root_cause, findings().empty() ? &unknown : nullptr);
      // The build went on for a while, so it may have failed on something that the log does not show.
      const Incident& incident = *cause->incident;
      if (incident.state == Incident::State::passed || (incident.gap > 0 && incident.level == Level::suspect))
        finding.confidence = std::max(finding.confidence, Confidence::medium);
      if (merge(finding)) continue;
      if (cause->explanation.rank() < kSpecificRank && findings().size() < kMaxHintedCauses)
        explainer_.add_hints(finding, cause->incident->message, cause->explanation);
      findings().push_back(std::move(finding));
    }
    for (const Candidate& candidate : candidates_.list()) {
      if (std::find(causes.begin(), causes.end(), &candidate) != causes.end() || candidate.explanation.rank() == 1)
        continue;
      Finding finding = finding_for(candidate, Role::root_cause, nullptr);
      if (merge(finding)) continue;
      finding.role = Role::consequence;
      finding.minor = true;
      follow_ons_.push_back(std::move(finding));
    }
    for (const Text name : items_of(knowledge_.model.words, "worth_probing")) {
      if (std::find(unknown.begin(), unknown.end(), name) != unknown.end()) build().missing_facts.emplace_back(name);
    }
  }

  Finding finding_for(const Candidate& candidate, Role role, std::vector<std::string>* unknown) {
    Finding finding = explainer_.finding(candidate.incident->message, candidate.explanation, role, unknown);
    finding.count = candidate.incident->count;
    finding.units = candidate.incident->units;
    for (const Incident* twin : candidate.twins) absorb(finding, twin->count, twin->units);
    return finding;
  }

  // Errors that one rule traces to one cause are one finding.
  bool merge(const Finding& finding) {
    const auto same = std::find_if(findings().begin(), findings().end(), [&](const Finding& other) {
      return other.rule == finding.rule && other.title == finding.title;
    });
    if (same == findings().end()) return false;
    absorb(*same, finding.count, finding.units);
    return true;
  }

  void add_verdict(const char* verdict, const Message& message, Role role) {
    findings().push_back(explainer_.finding(message, explainer_.explain_verdict(verdict, message), role));
  }

  static Message message_of(const std::vector<ExcerptLine>& lines) {
    if (lines.empty()) return {};
    return single_line_message({.text = lines.back().text, .number = lines.back().log_line}, {});
  }

  void add_missing_cause() {
    const auto cascade = std::find_if(standing_.begin(), standing_.end(),
                                      [](const Incident* incident) { return incident->level == Level::cascade; });
    add_verdict(result_.silenced.empty() ? "cause-missing" : "cause-ignored",
                cascade == standing_.end() ? message_of(last_lines_) : (*cascade)->message, Role::root_cause);
    result_.aftermath = true;
  }

  // `incomplete` and `not_a_log` need evidence.
  void add_doubts() {
    std::vector<ExcerptLine> step;
    evidence_.unfinished_step.move_to(step);
    if (circumstances_.input == Input::blank) {
      build().outcome = Outcome::incomplete;
      add_verdict("empty", {}, Role::context);
    } else if (circumstances_.input == Input::foreign) {
      result_.foreign = true;
      add_verdict("not-a-log", {}, Role::context);
    } else if (!step.empty() && last_lines_.size() <= kMaxLinesAfterLastStep) {
      build().outcome = Outcome::incomplete;
      add_verdict("stopped", message_of(step), Role::context);
    }
  }

  void add_context(Finding finding) {
    finding.role = Role::context;
    // The cause has said it already.
    finding.minor = !findings().empty() && findings().front().role == Role::root_cause && finding.category &&
                    finding.category == findings().front().category;
    findings().push_back(std::move(finding));
  }

  bool silenced(const Explanation& explanation) {
    return explanation.rule != nullptr && knowledge_.ignores(*explanation.rule) &&
           (result_.silenced.insert(explanation.rule->id), true);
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
    std::copy_if(standing_.begin(), standing_.end(), std::back_inserter(cascades),
                 [](const Incident* incident) { return incident->level == Level::cascade; });
    if (cascades.size() > kMaxListed) {
      build().omitted_findings += cascades.size() - kMaxListed;
      cascades.erase(cascades.begin() + kMaxListed / 2, cascades.end() - kMaxListed / 2);
    }
    for (const Incident* cascade : cascades) {
      if (cascade->message.line != findings().front().log_line)
        findings().push_back(plain_finding(*cascade, Role::consequence));
    }
    std::move(follow_ons_.begin(), follow_ons_.end(), std::back_inserter(findings()));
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
      const bool aside = !stands(incident) || build().outcome != Outcome::failed;
      if (!aside || (incident->message.severity == Severity::none && incident->level != Level::harmless)) continue;
      if (++listed > kMaxListed) continue;
      findings().push_back(plain_finding(*incident, Role::warning));
      findings().back().minor = true;
      if (incident->level != Level::harmless) findings().back().rule = "passed-error";
    }
    build().omitted_findings += listed - std::min(listed, kMaxListed);
  }

  const Knowledge& knowledge_;
  Evidence& evidence_;
  const Circumstances& circumstances_;
  Conclusion result_;
  Explainer explainer_;
  Candidates candidates_;
  std::vector<const Incident*> incidents_;
  std::vector<const Incident*> standing_;
  std::vector<ExcerptLine> last_lines_;
  std::vector<Finding> follow_ons_;
};

}  // namespace

Conclusion conclude(const Knowledge& knowledge, Matcher& matcher, Evidence& evidence,
                    const Circumstances& circumstances) {
  return Concluder(knowledge, matcher, evidence, circumstances).conclude();
}

}  // namespace buildwhy
