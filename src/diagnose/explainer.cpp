#include "diagnose/explainer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "diagnose/identity.hpp"
#include "diagnose/places.hpp"
#include "diagnose/subject.hpp"
#include "rules/advice.hpp"
#include "tokenize/draft.hpp"
#include "tokenize/heading.hpp"

namespace buildwhy {
namespace {

constexpr std::array<Text, 6> kLayoutNames = {"plain", "placed", "tool", "compiler", "block", "exception"};
constexpr std::size_t kMaxEvidenceLines = 4;
constexpr std::size_t kMaxHints = 2;
constexpr std::uint32_t kLeadingHintRank = 50;

bool look_up(const Rule& rule, Values& values) { return rule.lookup.table.empty() || values.look_up(rule.lookup); }

// A block's heading says only where it is.
std::vector<ExcerptLine> evidence_of(const Message& message) {
  const std::uint64_t first = message.line + (message.layout == Layout::block && message.lines.size() > 1 ? 1 : 0);
  std::vector<ExcerptLine> lines;
  for (const ExcerptLine& line : message.lines) {
    if (line.log_line == first + lines.size() && lines.size() < kMaxEvidenceLines) lines.push_back(line);
  }
  return lines;
}

}  // namespace

Values Explainer::values_of(const Message& message, const Captures& captures) const {
  Values values(knowledge_.model, evidence_.facts.environment());
  for (const auto& [name, text] : captures) values.add_from_log(name, text);
  values.add_fallback("layout", std::string(kLayoutNames.at(static_cast<std::size_t>(message.layout))));
  values.add_fallback("message", std::string(message.words()));
  values.add_fallback("unit", message.unit);
  if (const std::optional<Location> place = place_of(message)) {
    values.add_fallback("file", place->file);
    values.add_fallback("line", std::to_string(place->line));
  }
  return values;
}

const Rule* Explainer::find_sighted(Text id) const {
  const auto found = std::ranges::find(evidence_.sightings, id, [](const auto& entry) { return entry.first->id; });
  return found == evidence_.sightings.end() ? nullptr : found->first;
}

Explanation Explainer::unexplained(const Message& message) const { return {nullptr, values_of(message, {})}; }

Explanation Explainer::explain(const Message& message, unsigned scopes) {
  Subject subject(matcher_, message, message.text);
  const auto sighted = [&](Text id) { return find_sighted(id) != nullptr; };
  // The level was set by the message's own lines; a cascade in the lines after it must not claim it now.
  const Level first_unfit = message.text.size() > message.first_size ? Level::cascade : Level::context;
  // A copy, since citing another message changes the matcher's subject.
  for (const Rule* rule : std::vector(matcher_.rules())) {
    if ((rule->scopes & scopes) == 0 || rule->level >= first_unfit) continue;
    if (!rule->because.empty() && std::none_of(rule->because.begin(), rule->because.end(), sighted)) continue;
    Captures captures;
    if (!subject.fits(*rule, &captures)) continue;
    if (std::optional<Explanation> explanation = apply(*rule, message, values_of(message, captures)))
      return *explanation;
    if (!rule->because.empty()) matcher_.set_text(message.text);
  }
  return unexplained(message);
}

std::vector<Explanation> Explainer::hints(const Message& message, const Explanation& general) {
  std::string source;
  for (const ExcerptLine& line : message.lines) {
    if (line.log_line > message.line && !parse_frame(line.text)) append_normalised(source += ' ', line.text);
  }
  std::vector<Explanation> found;
  Subject subject(matcher_, message, message.text);
  for (const Rule* rule : std::vector(matcher_.rules())) {
    if ((rule->scopes & kOnCause) == 0 || knowledge_.ignores(*rule) || found.size() == kMaxHints) continue;
    matcher_.set_text(message.text);
    Captures captures;
    if (!subject.fits(*rule, &captures)) continue;
    Values values = values_of(message, captures);
    values.add_fallback("source", source);
    if (general.rule != nullptr) {
      values.add_fallback("general_rule", std::string(general.rule->id));
      values.add_fallback("general_category", std::string(general.rule->category));
    }
    if (std::optional<Explanation> hint = apply(*rule, message, values)) found.push_back(std::move(*hint));
  }
  return found;
}

void Explainer::add_hints(Finding& finding, const Message& message, const Explanation& general) {
  // A strong hint's fix leads, and the general rule keeps the next place. Other hints follow that.
  std::vector<Fix> fixes;
  std::vector<Fix> others;
  for (const Explanation& hint : hints(message, general)) {
    const Finding hinted = describe(knowledge_.model, *hint.rule, hint.values);
    if (hinted.fixes.empty()) continue;
    finding.hints.push_back(hinted.rule);
    const bool leads = hint.rank() >= kLeadingHintRank && fixes.empty();
    if (!leads) {
      others.push_back(hinted.fixes.front());
      if (!finding.category) finding.category = hinted.category;
      continue;
    }
    fixes.push_back(hinted.fixes.front());
    others.insert(others.end(), hinted.fixes.begin() + 1, hinted.fixes.end());
    if (hinted.category && hinted.category != finding.category) {
      finding.category = hinted.category;
      finding.confidence = std::max(finding.confidence, Confidence::medium);
    }
    finding.owner = hinted.owner;
    if (!hinted.why.empty()) finding.why = hinted.why;
  }
  const auto rest = finding.fixes.begin() + (finding.fixes.empty() ? 0 : 1);
  fixes.insert(fixes.end(), finding.fixes.begin(), rest);
  fixes.insert(fixes.end(), others.begin(), others.end());
  fixes.insert(fixes.end(), rest, finding.fixes.end());
  finding.fixes.clear();
  for (Fix& fix : fixes) {
    if (finding.fixes.size() < kMaxFixes &&
        std::find(finding.fixes.begin(), finding.fixes.end(), fix) == finding.fixes.end())
      finding.fixes.push_back(std::move(fix));
  }
}

Explanation Explainer::explain_by(const Rule& rule, const Message& message) {
  Captures captures;
  Subject(matcher_, message, message.text).fits(rule, &captures);
  return apply(rule, message, values_of(message, captures)).value_or(unexplained(message));
}

Explanation Explainer::explain_verdict(const char* verdict, const Message& message) {
  for (const std::uint32_t number : knowledge_.model.index.on_verdicts) {
    const Rule& rule = knowledge_.model.rules[number];
    Captures captures;
    if (!Subject(matcher_, message, message.text).fits(rule, &captures)) continue;
    Values values = values_of(message, captures);
    values.put_first("verdict", {verdict});
    if (std::optional<Explanation> explanation = apply(rule, message, values)) return *explanation;
  }
  return unexplained(message);
}

std::optional<Explanation> Explainer::apply(const Rule& rule, const Message& message, const Values& values) {
  Explanation explanation{&rule, values};
  if (!look_up(rule, explanation.values)) return std::nullopt;
  if (rule.because.empty()) return explanation.values.hold(rule.when) ? std::optional(explanation) : std::nullopt;
  for (const Text id : rule.because) {
    const Rule* cited = find_sighted(id);
    if (cited == nullptr) continue;
    if (auto found = apply_citing(rule, message, explanation.values, *cited)) return found;
  }
  return std::nullopt;
}

std::optional<Explanation> Explainer::apply_citing(const Rule& rule, const Message& message, const Values& values,
                                                   const Rule& cited) {
  // The nearest before the message comes first, then those after it.
  std::vector<const Message*> order;
  for (const Message& seen : evidence_.sightings.at(&cited))
    order.insert(seen.line <= message.line ? order.begin() : order.end(), &seen);
  for (const Message* seen : order) {
    Captures captures;
    Subject(matcher_, *seen, seen->text).fits(cited, &captures);
    Values own = values_of(*seen, captures);
    if (!look_up(cited, own) || !own.hold(cited.when)) continue;
    Explanation explanation{&rule, values, seen};
    explanation.values.add_given(own);
    if (explanation.values.hold(rule.when)) return explanation;
  }
  return std::nullopt;
}

std::vector<Finding> Explainer::conflicts() {
  std::vector<Finding> findings;
  const Message none;
  const Values values = values_of(none, {});
  for (const std::uint32_t number : knowledge_.model.index.on_facts) {
    const Rule& rule = knowledge_.model.rules[number];
    if (knowledge_.ignores(rule)) continue;
    if (const std::optional<Explanation> explanation = apply(rule, none, values)) {
      findings.push_back(finding(none, *explanation, rule.level == Level::fatal ? Role::root_cause : Role::context));
    }
  }
  return findings;
}

Finding Explainer::finding(const Message& message, Explanation explanation, Role role,
                           std::vector<std::string>* unknown) const {
  Finding finding;
  if (unknown != nullptr) explanation.values.record_unknown(*unknown);
  if (explanation.rule != nullptr) {
    finding = describe(knowledge_.model, *explanation.rule, explanation.values);
  } else {
    finding.rule = message.severity == Severity::warning ? "unknown-warning" : "unknown-error";
  }
  finding.role = role;
  finding.message = message.words().empty() ? message.first_line() : message.words();
  if (finding.title.empty()) finding.title = role == Role::consequence ? message.first_line() : finding.message;
  finding.log_line = message.line;
  finding.location = place_of(message);
  if (role == Role::root_cause || !finding.fixes.empty()) finding.user_location = user_place(message, knowledge_.model);
  finding.excerpt = message.lines;
  if (explanation.cited != nullptr && explanation.cited->line != message.line)
    finding.evidence = evidence_of(*explanation.cited);
  if (role == Role::root_cause) finding.failing_command = failing_command(message);
  Captures captures;
  if (explanation.rule != nullptr && explanation.rule->captures && explanation.rule->level != Level::cascade) {
    matcher_.set_text(message.text);
    matcher_.match(explanation.rule->match, &captures);
  }
  std::string captured;
  for (const auto& [name, text] : captures) captured.append(text) += ' ';
  finding.fingerprint = fingerprint(finding, message, captured);
  return finding;
}

}  // namespace buildwhy
