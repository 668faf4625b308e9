// Keeps a build's errors, and follows what became of each: did a step fail on it, or did the build go on?
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "rules/model.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

// An error, a suspect line or a cascade, with its repeats.
struct Incident {
  enum class State : std::uint8_t {
    open,       // Nothing has followed it yet that decides.
    confirmed,  // A step failed right after it.
    passed,     // The build went on.
    recovered,  // A step that held it succeeded.
  };

  Message message;
  Level level = Level::fatal;
  const Rule* rule = nullptr;       // The one that gave the level, if any did.
  std::vector<ExcerptLine> before;  // The plain lines since the last progress.
  std::vector<std::string> units;
  std::uint64_t count = 1;
  bool probe = false;  // It is in a test program that a configure step wrote.

  State state = State::open;
  std::uint64_t order = 0;            // Of the occurrence that gave it this state.
  std::uint64_t step = 0;             // Equal for messages with no cascade or progress between them.
  std::uint64_t episode = 0;          // Equal for messages with no failed tool between them.
  std::uint64_t gap = 0;              // The progress between it and the failure, or the log's end.
  Layer failure_layer = Layer::step;  // Of the tool whose failure confirmed it.

  [[nodiscard]] bool stands() const { return state <= State::confirmed; }
  void add_unit(const std::string& unit);

  // A compiler's, CMake's or Python's error, or one that a rule calls fatal.
  [[nodiscard]] bool strong() const;

  // An error that a failure followed, with no more between them than other jobs of a parallel build report.
  [[nodiscard]] bool near_failure() const;

  // The ledger's own.
  std::uint64_t key = 0;
  std::uint64_t failed_at = 0;  // The order of the failure that confirmed it.
  std::uint64_t progress_at = 0;
  std::uint64_t plain_at = 0;
  bool listed_open = false;
};

std::vector<const Incident*> standing(std::vector<const Incident*> incidents);

class Ledger {
 public:
  void progress(std::uint32_t stream) { ++progress_[stream % kStreams]; }
  void plain_line() { ++plain_lines_; }
  // A tool starts its work: neither its errors nor its success will say anything of the failures before.
  void start(Layer layer) {
    last_failure_[static_cast<std::size_t>(layer)] = ++clock_;
    failure_at_ = 0;
  }

  Incident* find(std::uint64_t key);
  // Counts a repeat and returns its incident, or returns null if the key is new.
  Incident* repeat(std::uint64_t key, std::uint32_t stream);
  Incident& add(Incident incident, std::uint64_t key);

  // `unit`, if not empty, is the file that the failed step compiled.
  void fail(Layer layer, std::uint32_t stream, const std::string& unit);
  // The same for an error that itself shows that its tool will fail. The step goes on.
  void confirm(Layer layer, std::uint32_t stream);
  void succeed(Layer layer, std::uint32_t stream);

  // Decides the incidents that are still open, and returns all in order. Those that stay open ended the log.
  std::vector<const Incident*> close(bool known_to_fail);

  [[nodiscard]] const Incident* first_standing_error() const;
  [[nodiscard]] std::uint64_t omitted() const { return omitted_; }

 private:
  static constexpr std::size_t kStreams = 61;

  using Success = std::tuple<Layer, std::uint32_t, std::uint64_t>;  // With its stream and the clock.

  void enter(Incident& incident, std::uint32_t stream);
  [[nodiscard]] std::uint64_t progress_since(const Incident& incident) const {
    return progress_[incident.message.stream % kStreams] - incident.progress_at;
  }
  [[nodiscard]] bool left_behind(const Incident& incident) const;
  void make_room();

  std::list<Incident> incidents_;
  std::unordered_map<std::uint64_t, Incident*> by_key_;
  std::vector<Incident*> open_;
  std::array<std::uint64_t, kStreams> progress_{};
  std::array<std::uint64_t, 6> last_failure_{};  // By layer.
  std::uint64_t plain_lines_ = 0;
  std::uint64_t clock_ = 0;
  std::uint64_t step_ = 0;
  std::uint64_t step_progress_ = 0;
  std::uint64_t episode_ = 0;
  std::uint64_t failure_at_ = 0;
  std::uint64_t failure_progress_ = 0;
  std::uint32_t failure_stream_ = 0;
  Layer failure_layer_ = Layer::step;
  Success last_success_;
  std::uint64_t omitted_ = 0;
};

}  // namespace buildwhy
