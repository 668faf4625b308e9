#include "diagnose/conclusion.hpp"

#include <algorithm>
#include <utility>

#include "diagnose/candidates.hpp"
#include "diagnose/failure.hpp"
#include "diagnose/side_findings.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxHintedCauses = 3;
constexpr std::size_t kLastIncidents = 8;
constexpr std::uint64_t kMaxLinesAfterLastStep = 3;

void absorb(Finding& finding, std::uint64_t count, const std::vector<std::string>& units) {
  finding.count += count;
  for (const std::string& unit : units) {
    if (std::find(finding.units.begin(), finding.units.end(), unit) == finding.units.end())
      finding.units.push_back(unit);
  }
}

class Concluder {
 public:
  Concluder(const Knowledge& knowledge, Matcher& matcher, EndedBuild ended)
      : knowledge_(knowledge),
        ended_(std::move(ended)),
        explainer_(knowledge, matcher, evidence_),
        candidates_(knowledge, explainer_, result_.silenced),
        standing_(standing(incidents_)) {
    evidence_.last_lines(evidence_.last_stream).move_to(last_lines_);
  }

  Conclusion conclude() && {
    const std::optional<int> status = ended_.exit_status;
    if (status != 0) gather_candidates();
    if (status ? *status != 0 : shows_failure(evidence_, ended_.input, incidents_, candidates_.list())) {
      build().outcome = Outcome::failed;
      add_causes();
    } else if (!status) {
      add_doubts();
    }
    if (!result_.foreign) add_side_findings(result_, knowledge_, evidence_, explainer_, incidents_);
    std::stable_sort(findings().begin(), findings().end(), [](const Finding& a, const Finding& b) {
      return std::tie(a.role, a.minor) < std::tie(b.role, b.minor);
    });
    build().environment = result_.foreign ? Environment() : evidence_.facts.environment();
    for (Finding& finding : findings()) {
      if (finding.minor)
        std::erase_if(finding.excerpt, [&](const ExcerptLine& line) { return line.log_line - finding.log_line > 2; });
    }
    build().first_line = std::min(evidence_.first_line, ended_.last_line);
    build().last_line = ended_.last_line;
    build().command = evidence_.command;
    build().omitted_findings += evidence_.ledger.omitted() + candidates_.omitted();
    return std::move(result_);
  }

 private:
  Build& build() { return result_.build; }
  std::vector<Finding>& findings() { return result_.build.findings; }

  void gather_candidates() {
    for (std::size_t i = 0; i < standing_.size(); ++i)
      candidates_.add(*standing_[i], i + kLastIncidents >= standing_.size());
    Incident end;
    if (!standing_.empty()) end.episode = standing_.back()->episode + 1;
    end.order = UINT64_MAX;
    if (!evidence_.succeeded || ended_.exit_status) candidates_.add_lines(last_lines_, end);
  }

  // An error that the build seemed to get past is still better than no cause at all.
  void reconsider_passed_errors() {
    const std::vector<Candidate>& list = candidates_.list();
    if (std::any_of(list.begin(), list.end(), [](const Candidate& c) {
          return c.incident->level == Level::fatal || c.explanation.rank() >= kGeneralRank;
        }))
      return;
    const Incident* last = nullptr;
    for (const Incident* incident : incidents_) {
      const bool eligible = incident->state == Incident::State::passed &&
                            (incident->strong() || incident->near_failure()) &&
                            incident->message.layout != Layout::exception;
      if (eligible && (last == nullptr || last->step != incident->step)) last = incident;
    }
    if (last != nullptr) candidates_.add(*last, true);
  }

  void add_causes() {
    reconsider_passed_errors();
    const std::vector<const Candidate*> causes = rank_causes(candidates_.list());
    if (causes.empty()) return add_missing_cause();
    result_.aftermath = evidence_.is_excerpt() && causes.front()->incident->level == Level::wrapper;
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
    std::vector<Finding> follow_ons;
    for (const Candidate& candidate : candidates_.list()) {
      if (std::find(causes.begin(), causes.end(), &candidate) != causes.end() || candidate.explanation.rank() == 1)
        continue;
      Finding finding = finding_for(candidate, Role::root_cause, nullptr);
      if (merge(finding)) continue;
      finding.role = Role::consequence;
      finding.minor = true;
      follow_ons.push_back(std::move(finding));
    }
    std::move(follow_ons.begin(), follow_ons.end(), std::back_inserter(findings()));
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

  void add_missing_cause() {
    const auto cascade = std::find_if(standing_.begin(), standing_.end(),
                                      [](const Incident* incident) { return incident->level == Level::cascade; });
    Message last_word;
    if (!last_lines_.empty()) last_word = message_of(last_lines_.back());
    add_verdict(result_.silenced.empty() ? "cause-missing" : "cause-ignored",
                cascade == standing_.end() ? last_word : (*cascade)->message, Role::root_cause);
    result_.aftermath = evidence_.is_excerpt();
  }

  // `incomplete` and `not_a_log` need evidence.
  void add_doubts() {
    std::vector<ExcerptLine> step;
    evidence_.unfinished_step.move_to(step);
    if (ended_.input == Input::blank) {
      build().outcome = Outcome::incomplete;
      add_verdict("empty", {}, Role::context);
    } else if (ended_.input == Input::foreign) {
      result_.foreign = true;
      add_verdict("not-a-log", {}, Role::context);
    } else if (!step.empty() && last_lines_.size() <= kMaxLinesAfterLastStep) {
      build().outcome = Outcome::incomplete;
      add_verdict("stopped", message_of(step.back()), Role::context);
    }
  }

  const Knowledge& knowledge_;
  EndedBuild ended_;
  Evidence& evidence_ = *ended_.evidence;
  const std::vector<const Incident*>& incidents_ = ended_.incidents;
  Conclusion result_;
  Explainer explainer_;
  Candidates candidates_;
  std::vector<const Incident*> standing_;
  std::vector<ExcerptLine> last_lines_;
};

}  // namespace

Conclusion conclude(const Knowledge& knowledge, Matcher& matcher, EndedBuild ended) {
  return Concluder(knowledge, matcher, std::move(ended)).conclude();
}

}  // namespace buildwhy
