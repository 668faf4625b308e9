#include "diagnose/ledger.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

namespace buildwhy {
namespace {

constexpr std::size_t kMaxIncidents = 480;
constexpr std::size_t kMaxUnits = 12;
constexpr std::uint64_t kParallelProgress = 24;  // What other jobs report between an error and its cascade.

// How much may follow a message before the build is taken to have gone on without it.
struct Patience {
  std::uint64_t progress;
  std::uint64_t plain_lines;
  std::uint64_t progress_to_end;  // Where the log ends and nothing says that a step failed.
};

Patience patience_for(const Incident& incident) {
  constexpr std::uint64_t kEndless = std::numeric_limits<std::uint64_t>::max();
  if (incident.level == Level::suspect || incident.probe) return {1, 30, 0};
  if (incident.message.layout == Layout::exception) return {4, 400, 1};
  if (incident.message.layout == Layout::compiler) return {kParallelProgress, kEndless, 12};
  if (incident.strong() || incident.level == Level::cascade) return {kParallelProgress, kEndless, 3};
  return {3, 100, 1};
}

bool same_stream(std::uint32_t a, std::uint32_t b) { return a == b || a == 0 || b == 0; }

}  // namespace

bool Incident::strong() const {
  if (level != Level::fatal || probe) return false;
  return message.layout == Layout::compiler || message.layout == Layout::block || message.layout == Layout::exception ||
         (rule != nullptr && rule->level == Level::fatal);
}

bool Incident::near_failure() const {
  return level == Level::fatal && !probe && failed_at != 0 && gap <= kParallelProgress;
}

void Incident::add_unit(const std::string& unit) {
  if (!unit.empty() && units.size() < kMaxUnits && std::find(units.begin(), units.end(), unit) == units.end())
    units.push_back(unit);
}

std::vector<const Incident*> standing(std::vector<const Incident*> incidents) {
  std::erase_if(incidents, [](const Incident* incident) { return !incident->stands(); });
  return incidents;
}

Incident* Ledger::find(std::uint64_t key) {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second;
}

Incident* Ledger::repeat(std::uint64_t key, std::uint32_t stream) {
  Incident* incident = find(key);
  if (incident == nullptr) return nullptr;
  ++incident->count;
  enter(*incident, stream);
  return incident;
}

Incident& Ledger::add(Incident incident, std::uint64_t key) {
  if (incidents_.size() >= kMaxIncidents) make_room();
  Incident& added = incidents_.emplace_back(std::move(incident));
  added.key = key;
  added.state = Incident::State::passed;
  by_key_[key] = &added;
  enter(added, added.message.stream);
  return added;
}

void Ledger::enter(Incident& incident, std::uint32_t stream) {
  const std::uint64_t progress = progress_[stream % kStreams];
  if (progress != std::exchange(step_progress_, progress)) ++step_;
  if (incident.level == Level::harmless) return;
  if (incident.state != Incident::State::confirmed) {
    if (incident.state != Incident::State::open || left_behind(incident)) {
      incident.order = ++clock_;
      incident.step = step_;
      incident.episode = episode_;
    }
    incident.message.stream = stream;
    incident.progress_at = progress;
    incident.plain_at = plain_lines_;
    incident.state = Incident::State::open;
    incident.gap = 0;
    // Ninja names the failed step before its output, and two streams may be saved out of order.
    if (failure_at_ != 0 && stream == failure_stream_ && progress == failure_progress_) {
      incident.state = Incident::State::confirmed;
      incident.failed_at = failure_at_;
      incident.failure_layer = failure_layer_;
    }
  }
  if (!std::exchange(incident.listed_open, true)) open_.push_back(&incident);
}

bool Ledger::left_behind(const Incident& incident) const {
  const Patience patience = patience_for(incident);
  return progress_since(incident) > patience.progress || plain_lines_ - incident.plain_at > patience.plain_lines;
}

void Ledger::fail(Layer layer, std::uint32_t stream, const std::string& unit) {
  const bool ends_tool = layer != Layer::step;
  if (ends_tool) {
    failure_at_ = last_failure_[static_cast<std::size_t>(layer)] = ++clock_;
    failure_progress_ = progress_[stream % kStreams];
    failure_stream_ = stream;
    failure_layer_ = layer;
    ++episode_;
  }
  ++step_;
  if (!ends_tool && unit.empty()) return;
  std::erase_if(open_, [&](Incident* incident) {
    if (!same_stream(incident->message.stream, stream)) return false;
    if (incident->message.unit.empty() && incident->message.layout == Layout::compiler) incident->add_unit(unit);
    if (!ends_tool) return false;
    if (incident->state == Incident::State::open) {
      // An error's own details may run to any length, so only progress tells against it here.
      if (incident->level == Level::fatal) incident->plain_at = plain_lines_;
      incident->state = left_behind(*incident) ? Incident::State::passed : Incident::State::confirmed;
      incident->failed_at = failure_at_;
      incident->failure_layer = layer;
      incident->gap = progress_since(*incident);
    }
    incident->listed_open = false;
    return true;
  });
}

void Ledger::confirm(Layer layer, std::uint32_t stream) {
  fail(layer, stream, "");
  --step_;
}

void Ledger::succeed(Layer layer, std::uint32_t stream) {
  const std::uint64_t outlasting =
      *std::max_element(last_failure_.begin() + static_cast<std::ptrdiff_t>(layer), last_failure_.end());
  if (outlasting < failure_at_) failure_at_ = 0;
  // Nothing has happened since the same kind of success.
  if (const Success now{layer, stream, clock_}; now == std::exchange(last_success_, now)) return;
  for (Incident& incident : incidents_) {
    // A step's success says nothing of the steps that run beside it.
    const bool beside = layer == Layer::step && (incident.state != Incident::State::open || incident.step != step_);
    if (!beside && (stream == 0 || incident.message.stream == stream)) {
      if (incident.state == Incident::State::confirmed) {
        if (outlasting < incident.failed_at) incident.state = Incident::State::recovered;
      } else if (incident.state != Incident::State::recovered) {
        // In a parallel build this may be another job's success, with the error's own cascade still to come.
        const bool may_still_fail = layer <= Layer::build && !left_behind(incident);
        incident.state = may_still_fail ? Incident::State::passed : Incident::State::recovered;
      }
    }
  }
}

void Ledger::make_room() {
  // Causes go last: first what the build got past, then the middle of what stands.
  for (Incident* incident : open_) {
    if (incident->state == Incident::State::open && left_behind(*incident)) incident->state = Incident::State::passed;
  }
  const auto standing =
      static_cast<std::size_t>(std::count_if(incidents_.begin(), incidents_.end(), std::mem_fn(&Incident::stands)));
  constexpr std::size_t kKept = kMaxIncidents / 6;
  std::size_t nth = 0;
  std::size_t others = 0;
  open_.clear();
  incidents_.remove_if([&](Incident& incident) {
    ++(incident.stands() ? nth : others);
    const bool kept =
        incident.stands() ? nth <= 2 * kKept || nth + kKept > standing : others + kKept > kMaxIncidents - standing;
    if (kept && incident.listed_open) open_.push_back(&incident);
    if (!kept) omitted_ += by_key_.erase(incident.key);
    return !kept;
  });
}

std::vector<const Incident*> Ledger::close(bool known_to_fail) {
  // A script's own last word, such as `Build failed`.
  known_to_fail = known_to_fail || std::any_of(open_.begin(), open_.end(), [&](const Incident* incident) {
                    const bool closing = incident->level == Level::wrapper || incident->level == Level::cascade;
                    return closing && incident->state == Incident::State::open && progress_since(*incident) == 0;
                  });
  std::vector<const Incident*> all;
  for (Incident& incident : incidents_) {
    if (incident.state == Incident::State::open) incident.gap = progress_since(incident);
    const bool went_on =
        left_behind(incident) || (!known_to_fail && progress_since(incident) > patience_for(incident).progress_to_end);
    if (incident.state == Incident::State::open && went_on) incident.state = Incident::State::passed;
    all.push_back(&incident);
  }
  std::stable_sort(all.begin(), all.end(), [](const Incident* a, const Incident* b) { return a->order < b->order; });
  return all;
}

const Incident* Ledger::first_standing_error() const {
  const auto found = std::find_if(incidents_.begin(), incidents_.end(), [&](const Incident& incident) {
    return incident.level == Level::fatal && (incident.state == Incident::State::confirmed ||
                                              (incident.state == Incident::State::open && !left_behind(incident)));
  });
  return found == incidents_.end() ? nullptr : &*found;
}

}  // namespace buildwhy
