#include "diagnose/failure.hpp"

#include <algorithm>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxIncidentsOfPastedProbe = 3;

// Whether a message that ends the log, with no failed step after it, is enough.
bool is_failure_alone(const Candidate& candidate, const Evidence& evidence, Input input, std::size_t incident_count) {
  const Incident& incident = *candidate.incident;
  const std::uint32_t rank = candidate.explanation.rank();
  const bool says_error = incident.message.severity == Severity::error;
  if (input == Input::foreign) return incident.strong() || (rank >= kSpecificRank && says_error);
  // Someone who pastes only a probe's error wants it explained.
  if (incident.probe)
    return evidence.is_excerpt() && incident_count <= kMaxIncidentsOfPastedProbe && !evidence.succeeded;
  if (evidence.succeeded) {
    // What follows a success is often no part of the build, such as an upload.
    const bool known = rank >= kGeneralRank && candidate.explanation.rule->category != "network";
    const bool named_tool = incident.message.layout == Layout::tool && incident.message.words_at > 2 &&
                            contains(incident.message.first_line().substr(0, incident.message.words_at - 2), ": ");
    return incident.message.layout == Layout::compiler || (named_tool && evidence.more_to_build) ||
           (known && (incident.rule != nullptr || says_error));
  }
  // Scripts often end in clean-up that complains.
  return incident.level != Level::suspect || rank >= kGeneralRank ||
         (evidence.is_excerpt() && incident.rule != nullptr);
}

}  // namespace

bool shows_failure(const Evidence& evidence, Input input, const std::vector<const Incident*>& incidents,
                   const std::vector<Candidate>& candidates) {
  const bool probing =
      std::any_of(incidents.begin(), incidents.end(), [](const Incident* incident) { return incident->probe; });
  for (const Incident* incident : incidents) {
    // A probe has a cascade too, which no failed tool confirms.
    const bool counts = probing ? incident->state == Incident::State::confirmed : incident->stands();
    if (incident->level == Level::cascade && counts) return true;
  }
  return std::any_of(candidates.begin(), candidates.end(), [&](const Candidate& candidate) {
    return candidate.incident->state == Incident::State::confirmed ||
           is_failure_alone(candidate, evidence, input, incidents.size());
  });
}

}  // namespace buildwhy
