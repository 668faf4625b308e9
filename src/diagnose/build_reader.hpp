// Turns the tokenizer's events into evidence, and each build's evidence into its findings.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "buildwhy/analyzer.hpp"
#include "diagnose/ended_builds.hpp"
#include "diagnose/evidence.hpp"
#include "rules/matcher.hpp"
#include "tokenize/census.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

class BuildReader final : public EventSink {
 public:
  BuildReader(const Knowledge& knowledge, const AnalyzerOptions& options, SecondThread& second_thread);

  bool wants(const Line& line, const LiteralHits& hits) override;
  void on_message(Message& message) override;
  void on_warning(const Line& line, const LiteralHits& hits) override;
  void on_progress(const Line& line, Start start, Counter counter) override;
  void on_plain(const Line& line) override;
  void on_invocation(const Line& line, std::string_view command) override;

  [[nodiscard]] Progress progress() const;
  Report finish(std::uint64_t line_count, const Census& census, const Ending& ending);

 private:
  // Reads the facts in a raw line, and returns whether a rule of `scope` or a marker may fit it.
  bool screen(const Line& line, const LiteralHits& hits, Scope scope);
  void sample(const Line& line);
  void take_warning(Message& message, std::uint64_t hash);
  void take_error(Message& message);
  void follow_up(const Message& message, Incident& incident);
  const Rule* classify(const Message& message, std::string_view text, Scope scope);
  void sight(const Rule& rule, const Message& message);
  void read_markers(const Message& message, Incident* incident);
  std::vector<ExcerptLine> take_lines_before(const Message& message, Level level);
  void gather_facts(const std::vector<const Incident*>& errors, const Ending& ending);
  void close_build(std::uint64_t last_line, Input input, const Ending& ending);

  const Knowledge& knowledge_;
  SecondThread& second_thread_;
  Matcher matcher_;
  std::unique_ptr<Evidence> evidence_;  // Of the current build; null after `finish`.
  EndedBuilds ended_;
  Environment earlier_versions_;
  bool one_build_;
  bool tool_succeeded_ = false;
  std::string line_text_;
  RecentLines<0, 1, 32> counter_;
  std::map<const Rule*, int> warnings_by_rule_;
  std::uint64_t failure_line_ = 0;
  std::uint64_t failure_key_ = 0;  // Of the last cascade, until progress follows it.
  int lines_to_sample_;
  int commands_to_sample_;
};

}  // namespace buildwhy
