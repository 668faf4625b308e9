#include "diagnose/ranker.hpp"

namespace buildwhy {
namespace {

// Other jobs may finish between a compiler's error and its cascade.
constexpr std::uint64_t kParallelGap = 2;

// How sure it is that a message is a cause, and not a follow-on or noise.
enum class Grade : std::uint8_t { guess, wrapper, suspect, error, sure };

Grade grade(const Candidate& candidate) {
  const Incident& incident = *candidate.incident;
  const std::uint32_t rank = candidate.explanation.rank();
  const Level level = rank > 0 && candidate.explanation.rule->level == Level::wrapper ? Level::wrapper : incident.level;
  if (incident.level == Level::wrapper && rank >= kSpecificRank && candidate.explanation.rule->level != Level::wrapper)
    return Grade::error;
  if (level == Level::wrapper) return Grade::wrapper;
  if (level == Level::suspect) {
    if (rank >= kGeneralRank) return rank >= kSpecificRank ? Grade::sure : Grade::error;
    return rank <= 1 ? Grade::guess : Grade::suspect;
  }
  if (incident.probe) return Grade::suspect;
  if (incident.message.handled && rank < kSpecificRank) return Grade::suspect;
  return incident.strong() || rank >= kGeneralRank ? Grade::sure : Grade::error;
}

bool from_compiler(const Candidate& candidate) {
  return candidate.incident->level == Level::fatal && candidate.incident->message.layout == Layout::compiler;
}

bool overrides(const Candidate& candidate) {
  return candidate.explanation.rule != nullptr && candidate.explanation.rule->overrides;
}

Text category(const Candidate& candidate) {
  return candidate.explanation.rule == nullptr ? "" : candidate.explanation.rule->category;
}

// It may well have failed nothing.
bool is_tentative(const Incident& incident) {
  return (incident.level == Level::suspect && incident.message.severity != Severity::error) ||
         incident.message.handled || incident.probe;
}

// The build went on after the earlier one, and stopped at once after the later.
bool outlives(const Candidate& later, const Candidate& earlier) {
  const Incident& first = *earlier.incident;
  const Incident& second = *later.incident;
  const bool went_on = first.gap > (from_compiler(earlier) ? kParallelGap : 0);
  const bool other_trouble = from_compiler(later) || category(later) != category(earlier);
  const bool weighty = !first.strong() || grade(later) == Grade::sure || second.level == Level::suspect;
  return went_on && second.gap == 0 && second.episode == first.episode && other_trouble && weighty &&
         grade(later) >= (from_compiler(earlier) ? Grade::error : Grade::suspect);
}

// A compiler's error explains what is less than sure, and the exception that only told of its missing output.
bool compiler_explains(const Candidate& later, const Candidate& earlier) {
  const Incident& first = *earlier.incident;
  const bool told_first = first.message.layout == Layout::exception && later.incident->gap == 0 &&
                          (first.gap > 0 || earlier.explanation.rank() < kGeneralRank);
  return from_compiler(later) && !later.incident->probe &&
         (grade(earlier) < Grade::sure || is_tentative(first) || told_first);
}

// Where a paste has lost its indent, what a block quotes follows it.
bool is_quoted_by(const Candidate& later, const Candidate& earlier) {
  const Message& outer = earlier.incident->message;
  const Message& inner = later.incident->message;
  return outer.layout == Layout::block && inner.layout != Layout::block && inner.line <= outer.last_line + 2 &&
         earlier.explanation.rank() < kGeneralRank && later.explanation.rank() >= kSpecificRank;
}

// The first message is the cause, unless a later one has a better claim.
bool displaces(const Candidate& later, const Candidate& earlier) {
  if (overrides(later) != overrides(earlier)) return overrides(later);
  if (outlives(later, earlier) || compiler_explains(later, earlier) || is_quoted_by(later, earlier)) return true;
  const Grade first = grade(earlier);
  const Grade second = grade(later);
  if (later.incident->episode != earlier.incident->episode) return first <= Grade::wrapper && second >= Grade::error;
  if (first == Grade::guess && second == Grade::guess) return true;
  if (second != first) return second > first;
  return is_tentative(*earlier.incident) && later.incident->level == Level::fatal &&
         later.explanation.rank() >= earlier.explanation.rank();
}

// Whether it would have failed the build without the main cause.
bool independent(const Candidate& candidate, const Candidate& main, bool first_of_step) {
  if (grade(candidate) != Grade::sure || candidate.incident->message.handled) return false;
  const Layout layout = candidate.incident->message.layout;
  const bool specific = candidate.explanation.rank() >= kSpecificRank;
  if (candidate.incident->order < main.incident->order) return false;
  if (layout == Layout::compiler) return first_of_step || (specific && main.explanation.rank() >= kSpecificRank);
  if (layout == Layout::block) return specific && main.incident->message.layout == Layout::block;
  if (category(candidate) == "test-failure") return false;
  // Another step of the same parallel build.
  return layout != Layout::exception && first_of_step && candidate.incident->failure_layer == Layer::build &&
         main.incident->failure_layer == Layer::build && main.incident->message.layout != Layout::block;
}

}  // namespace

std::vector<const Candidate*> rank_causes(const std::vector<Candidate>& candidates) {
  if (candidates.empty()) return {};
  const Candidate* main = &candidates.front();
  for (const Candidate& candidate : candidates) {
    if (&candidate != main && displaces(candidate, *main)) main = &candidate;
  }
  std::vector<const Candidate*> causes = {main};
  const Incident* last_sure = main->incident;
  for (const Candidate& candidate : candidates) {
    const Incident& incident = *candidate.incident;
    const std::string& unit = incident.message.unit;
    const bool first_of_step = incident.step != last_sure->step ||
                               (!unit.empty() && !last_sure->message.unit.empty() && unit != last_sure->message.unit);
    if (&candidate != main && independent(candidate, *main, first_of_step)) causes.push_back(&candidate);
    if (grade(candidate) == Grade::sure) last_sure = &incident;
  }
  return causes;
}

}  // namespace buildwhy
