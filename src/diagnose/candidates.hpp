// The messages that may be a build's cause, each with the rule that explains it.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "diagnose/explainer.hpp"
#include "diagnose/ranker.hpp"

namespace buildwhy {

// A plain line as a message.
Message message_of(const ExcerptLine& line);

class Candidates {
 public:
  Candidates(const Knowledge& knowledge, Explainer& explainer, std::set<Text>& silenced)
      : knowledge_(knowledge), explainer_(explainer), silenced_(silenced) {}

  // Adds an incident, after those of the plain lines before it that a rule knows. Call in log order.
  // There is always room for one that is `among_last`.
  void add(const Incident& incident, bool among_last);
  // Adds the plain lines that a rule knows. `position` is the incident that they stand before.
  void add_lines(const std::vector<ExcerptLine>& lines, const Incident& position);

  [[nodiscard]] const std::vector<Candidate>& list() const { return list_; }
  [[nodiscard]] std::uint64_t omitted() const { return omitted_; }

 private:
  void consider(const Incident& incident);

  const Knowledge& knowledge_;
  Explainer& explainer_;
  std::set<Text>& silenced_;
  std::deque<Incident> from_lines_;
  std::vector<Candidate> list_;
  std::map<std::uint64_t, std::size_t> by_words_;
  bool found_strong_ = false;
  std::uint64_t step_ = 0;
  std::size_t in_step_ = 0;
  std::size_t lines_read_ = 0;
  std::uint64_t omitted_ = 0;
};

}  // namespace buildwhy
