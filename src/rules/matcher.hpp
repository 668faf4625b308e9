// Runs patterns on one text at a time, and only those whose literal it holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "buildwhy/analyzer.hpp"
#include "rules/knowledge.hpp"

namespace buildwhy {

using Captures = std::vector<std::pair<std::string, std::string>>;

class Matcher {
 public:
  // Patterns for lines and warnings see only so much of one.
  static constexpr std::size_t kLineReach = 1024;

  Matcher(const Knowledge& knowledge, Shortcuts shortcuts);

  // Makes `text` the subject. It must outlive the calls to `match`.
  void set_text(std::string_view text);

  // Whether a pattern for lines may match this raw line. If so, call `set_line_text` with it normalised.
  bool screen_line(std::string_view line) {
    bool any = shortcuts_ == Shortcuts::off;
    next_subject();
    const auto found = [&](PatternId id) {
      states_[id].seen = subject_;
      any = any || !states_[id].muted;
    };
    knowledge_.at_line_starts.scan(line, found);
    knowledge_.in_lines.scan(line.substr(0, kLineReach), found);
    return any;
  }

  void set_line_text(std::string_view text) {
    text_ = text;
    in_line_ = true;
  }

  // Whether one of `patterns` matches the subject. Adds the first match's named captures to `captures`, if given.
  bool match(const std::vector<PatternId>& patterns, Captures* captures = nullptr) {
    for (const PatternId id : patterns) {
      if ((states_[id].seen >= subject_ || shortcuts_ == Shortcuts::off) && run(id, captures)) return true;
    }
    return false;
  }

  // The same on any other text, with no shortcut.
  bool match_in(std::string_view text, const std::vector<PatternId>& patterns, Captures* captures) const;

  // A muted pattern matches no line, and costs nothing there, until `unmute_all`.
  void mute(const std::vector<PatternId>& patterns);
  void unmute_all();

 private:
  struct State {
    std::uint64_t seen = 0;    // The last subject that held its literal.
    std::uint64_t failed = 0;  // The last subject that it did not match.
    bool muted = false;
  };

  void next_subject() { ++subject_; }
  bool run(PatternId id, Captures* captures);
  bool run_on(std::string_view text, PatternId id, Captures* captures) const;

  const Knowledge& knowledge_;
  Shortcuts shortcuts_;
  std::vector<State> states_;
  std::vector<PatternId> without_literals_;
  std::vector<PatternId> muted_;
  std::uint64_t subject_ = 0;
  std::string_view text_;
  bool in_line_ = false;
};

}  // namespace buildwhy
