#include "diagnose/build_reader.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "diagnose/conclusion.hpp"
#include "diagnose/identity.hpp"
#include "diagnose/places.hpp"
#include "diagnose/subject.hpp"
#include "tokenize/draft.hpp"
#include "tokenize/heading.hpp"

namespace buildwhy {
namespace {

// Weak facts cost too much to seek in every line.
constexpr int kSampledLines = 40;
constexpr int kSampledCommands = 4;
constexpr std::size_t kSampledBytes = 4000;

constexpr std::size_t kIncidentsReadForFacts = 12;
constexpr std::size_t kMaxSightings = 24;
constexpr int kMaxWarningsOfRule = 24;

Level level_by_layout(const Message& message) {
  return message.severity == Severity::error ? Level::fatal : Level::suspect;
}

}  // namespace

BuildReader::BuildReader(const Knowledge& knowledge, const AnalyzerOptions& options, SecondThread& second_thread)
    : knowledge_(knowledge),
      second_thread_(second_thread),
      matcher_(knowledge, options.shortcuts),
      evidence_(std::make_unique<Evidence>(matcher_)),
      ended_(knowledge, options.shortcuts, second_thread),
      one_build_(!options.command.empty()),
      lines_to_sample_(kSampledLines),
      commands_to_sample_(kSampledCommands) {
  evidence_->command = options.command;
  if (one_build_) evidence_->facts.read_text(options.command, 1);
}

inline bool BuildReader::screen(const Line& line, const LiteralHits& hits, Scope scope) {
  if (lines_to_sample_ > 0) {
    --lines_to_sample_;
    sample(line);
  }
  if (!matcher_.screen_line(line.text, hits)) return false;
  line_text_.clear();
  append_normalised(line_text_, line.text.substr(0, Matcher::kLineReach));
  matcher_.set_line_text(line_text_);
  evidence_->facts.read_line(line.number);
  bool wanted = false;
  bool aside = false;
  for (const Rule* rule : matcher_.rules()) {
    if ((rule->scopes & scope) == 0 || !matcher_.match(rule->match)) continue;
    (scope == kOnLine && rule->aside() ? aside : wanted) = true;
    if (wanted) return true;
  }
  for (const Marker* marker : matcher_.markers()) {
    if (!marker->on_errors() && matcher_.match(marker->match)) return true;
  }
  // A clue is noted, and stays the plain line or the progress that it is.
  if (aside) {
    const Message message = single_line_message(line, {});
    classify(message, message.text, kOnLine);
  }
  return false;
}

void BuildReader::sample(const Line& line) {
  evidence_->facts.read_text(line.text.substr(0, kSampledBytes), line.number);
}

bool BuildReader::wants(const Line& line, const LiteralHits& hits) { return screen(line, hits, kOnLine); }

void BuildReader::on_plain(const Line& line) {
  evidence_->ledger.plain_line();
  evidence_->last_stream = line.stream;
  evidence_->last_lines(line.stream).add(line.number, line.text);
}

void BuildReader::on_progress(const Line& line, Start start, Counter counter) {
  if (start == Start::command && commands_to_sample_ > 0) {
    --commands_to_sample_;
    sample(line);
  }
  // Ninja repeats the command of a step that failed.
  if (start == Start::command && failure_line_ != 0 && line.number == failure_line_ + 1 && counter.text.empty()) return;
  if (start == Start::fetch) evidence_->ledger.start(Layer::installer);
  evidence_->ledger.progress(line.stream);
  evidence_->last_stream = line.stream;
  // It also prints a failed step's output after saying that it failed.
  if (failure_key_ != 0) {
    Incident* failure = evidence_->ledger.find(std::exchange(failure_key_, 0));
    if (failure != nullptr && failure->before.empty()) evidence_->last_lines(line.stream).move_to(failure->before);
  }
  evidence_->last_lines(line.stream).clear();
  ++evidence_->progress_lines;
  evidence_->succeeded = false;
  evidence_->unfinished_step.clear();
  if (counter.text.empty()) return;
  counter_.add(line.number, counter.text);
  if (!counter.finished) evidence_->unfinished_step.add(line.number, line.text);
}

void BuildReader::on_invocation(const Line& line, std::string_view command) {
  if (one_build_) return;
  // Prose around a pasted log has a few lines that look like progress.
  if (evidence_->had_error || !evidence_->is_excerpt()) {
    second_thread_.start();
    close_build(line.number - 1, Input::log, {});
    evidence_ = std::make_unique<Evidence>(matcher_);
    matcher_.unmute_all();
    warnings_by_rule_.clear();
    commands_to_sample_ = kSampledCommands;
  }
  if (evidence_->command.empty()) evidence_->first_line = line.number;
  evidence_->command = command.substr(0, kSampledBytes);
  sample(line);
}

void BuildReader::on_warning(const Line& line, const LiteralHits& hits) {
  const std::uint64_t hash = XXH3_64bits(line.text.data(), line.text.size());
  if (evidence_->warnings.count(hash)) return;
  const bool known = screen(line, hits, kOnWarning);
  if (!known && !evidence_->warnings.has_room(false)) return;
  Message message = single_line_message(line, parse_heading(line.text, knowledge_.vocabulary));
  message.severity = Severity::warning;
  if (known) {
    read_markers(message, nullptr);
    take_warning(message, hash);
  } else {
    evidence_->warnings.keep(hash, std::move(message), false);
  }
}

void BuildReader::on_message(Message& message) {
  if (message.severity != Severity::warning) return take_error(message);
  const std::uint64_t hash = XXH3_64bits(message.text.data(), message.text.size());
  if (evidence_->warnings.count(hash)) return;
  evidence_->facts.read_text(message.text, message.line);
  take_warning(message, hash);
}

void BuildReader::take_warning(Message& message, std::uint64_t hash) {
  const Rule* rule = classify(message, message.text, kOnWarning);
  if (rule != nullptr && ++warnings_by_rule_[rule] == kMaxWarningsOfRule) matcher_.mute(rule->match);
  const Level level = rule == nullptr || rule->conditional() ? Level::by_layout : rule->level;
  if (level == Level::fatal || level == Level::suspect || level == Level::wrapper) {
    evidence_->ledger.add({.message = std::move(message), .level = level, .rule = rule}, hash);
  } else if (evidence_->warnings.has_room(rule != nullptr)) {
    evidence_->warnings.keep(hash, std::move(message), rule != nullptr);
  }
}

// Notes the message under the rules that others cite, and returns the best rule that sets its level. Failing that, for
// a line or a warning, it returns any rule that fits. Most errors need no more than this until the build ends.
const Rule* BuildReader::classify(const Message& message, std::string_view text, Scope scope) {
  Subject subject(matcher_, message, text, Depth::reading);
  const Rule* best = nullptr;
  for (const Rule* rule : matcher_.rules()) {
    if (scope == kOnError && rule->level == Level::by_layout && !rule->cited) continue;
    const bool noted = rule->cited || rule->aside();
    if ((rule->scopes & scope) == 0 || (best != nullptr && !best->conditional() && !noted) || !subject.fits(*rule))
      continue;
    if (noted) sight(*rule, message);
    if (!rule->aside() && (best == nullptr || (best->conditional() && !rule->conditional()))) best = rule;
  }
  if (best == nullptr || scope == kOnWarning || best->level == Level::harmless) return best;
  matcher_.set_text(text, Depth::outranking);
  for (const Rule* rule : matcher_.rules()) {
    if (rule->rank <= best->rank) break;
    if (rule->needed_at(Depth::outranking) && subject.fits(*rule)) return rule;
  }
  return best;
}

void BuildReader::sight(const Rule& rule, const Message& message) {
  std::vector<Message>& seen = evidence_->sightings[&rule];
  if (!seen.empty() && seen.back().line == message.line) return;
  // The first few, and the latest.
  if (seen.size() == kMaxSightings) seen.erase(seen.begin() + kMaxSightings / 2);
  seen.push_back(message);
}

void BuildReader::take_error(Message& message) {
  message.unit = unit_of(message, knowledge_.model);
  const std::uint64_t key = repeat_key(message);
  if (Incident* repeated = evidence_->ledger.repeat(key, message.stream)) {
    std::vector<ExcerptLine> before = take_lines_before(message, repeated->level);
    if (repeated->before.empty()) repeated->before = std::move(before);
    return follow_up(message, *repeated);
  }
  const Scope scope = message.severity == Severity::error ? kOnError : kOnLine;
  const Rule* rule = classify(message, message.first_line(), scope);
  // The lines that only may continue it must not make it a cascade, nor hide that it is one.
  const std::string_view whole =
      std::string_view(message.text).substr(0, message.layout == Layout::block ? kNowhere : message.sure_size);
  if (rule == nullptr && whole.size() > message.first_size) {
    rule = classify(message, whole, scope);
    if (rule != nullptr && rule->level == Level::cascade && message.layout == Layout::compiler) rule = nullptr;
  }
  if (rule == nullptr && message.layout == Layout::plain) return read_markers(message, nullptr);
  if (rule != nullptr && rule->conditional()) rule = nullptr;
  const Level level = rule == nullptr || rule->level == Level::by_layout ? level_by_layout(message) : rule->level;
  std::vector<ExcerptLine> before = take_lines_before(message, level);
  Incident& added = evidence_->ledger.add(
      {.message = std::move(message), .level = level, .rule = rule, .before = std::move(before)}, key);
  follow_up(added.message, added);
}

// What an incident's message, or a repeat of it, says of the build.
void BuildReader::follow_up(const Message& message, Incident& incident) {
  if (incident.level == Level::harmless) return read_markers(message, &incident);
  if (incident.level != Level::suspect) evidence_->had_error = true;
  incident.add_unit(message.unit);
  if (incident.level != Level::cascade) return read_markers(message, &incident);
  Captures captures;
  if (incident.rule->captures)
    Subject(matcher_, message, message.first_line(), Depth::reading).fits(*incident.rule, &captures);
  evidence_->ledger.fail(incident.rule->layer, message.stream, captures.empty() ? "" : captures.front().second);
  failure_line_ = message.line;
  failure_key_ = incident.key;
}

void BuildReader::read_markers(const Message& message, Incident* incident) {
  matcher_.set_text(message.first_line(), Depth::reading);
  for (const Marker* each : matcher_.markers()) {
    const Marker& marker = *each;
    if (marker.on_errors() != (message.severity == Severity::error) || !matcher_.match(marker.match)) continue;
    evidence_->unfinished_step.clear();
    if (marker.kind == Marker::Kind::failure) {
      evidence_->ledger.confirm(marker.layer, message.stream);
    } else if (marker.kind == Marker::Kind::start) {
      evidence_->ledger.start(marker.layer);
    } else if (marker.kind == Marker::Kind::probe) {
      if (incident != nullptr) incident->probe = message.enclosing.empty();
    } else if (marker.kind == Marker::Kind::unfinished) {
      evidence_->unfinished_step.add(message.line, message.first_line());
    } else if (message.enclosing.empty()) {
      evidence_->ledger.succeed(marker.layer, message.stream);
      evidence_->succeeded = marker.layer != Layer::step;
      evidence_->more_to_build = marker.layer == Layer::build;
      tool_succeeded_ = true;
      if (marker.layer >= Layer::installer)
        evidence_->facts.forget(items_of(knowledge_.model.words, "of_failed_install"));
      evidence_->last_lines(message.stream).clear();
    }
    return;
  }
}

// The plain lines after a message are its own, unless it only says that something failed.
std::vector<ExcerptLine> BuildReader::take_lines_before(const Message& message, Level level) {
  if (level == Level::harmless) return {};
  std::vector<ExcerptLine> lines;
  evidence_->last_lines(message.stream).move_to(lines);
  std::erase_if(lines, [&](const ExcerptLine& line) {
    const bool own = level != Level::cascade && level != Level::wrapper && line.log_line <= message.last_line;
    if (line.log_line > message.line && !own) evidence_->last_lines(message.stream).add(line.log_line, line.text);
    return line.log_line > message.line;
  });
  return lines;
}

Progress BuildReader::progress() const {
  const Incident* error = evidence_ ? evidence_->ledger.first_standing_error() : nullptr;
  return {.step = std::string(counter_.last()),
          .first_error = error == nullptr ? "" : std::string(error->message.first_line())};
}

void BuildReader::gather_facts(const std::vector<const Incident*>& errors, const Ending& ending) {
  Facts& facts = evidence_->facts;
  for (std::size_t i = 0; i < errors.size(); ++i) {
    if (i < kIncidentsReadForFacts || i + 1 == errors.size())
      facts.read_text(context_of(errors[i]->message), errors[i]->message.line);
  }
  facts.fill_in(earlier_versions_);
  facts.fill_in(ending.probed);
  if (ending.exit_status) facts.fill_in({{"exit_status", {std::to_string(*ending.exit_status)}}});
  for (const Text name : items_of(knowledge_.model.words, "probed")) {
    const Environment& known = facts.environment();
    if (const auto fact = known.find(name); fact != known.end()) earlier_versions_[fact->first] = fact->second;
  }
}

void BuildReader::close_build(std::uint64_t last_line, Input input, const Ending& ending) {
  std::vector<const Incident*> incidents = evidence_->ledger.close(ending.exit_status.value_or(0) != 0);
  gather_facts(standing(incidents), ending);
  ended_.add({std::move(evidence_), std::move(incidents), last_line, input, ending.exit_status});
}

Report BuildReader::finish(std::uint64_t line_count, const Census& census, const Ending& ending) {
  // Prompts in a manual or a diff start no builds.
  const bool foreign = census.foreign() && !tool_succeeded_ && !ended_.list().any_failed();
  if (foreign) {
    ended_.list() = {};
    evidence_->first_line = 1;
  }
  close_build(line_count, foreign ? Input::foreign : census.blank() ? Input::blank : Input::log, ending);
  Report report = ended_.list().take();
  report.line_count = line_count;
  return report;
}

}  // namespace buildwhy
