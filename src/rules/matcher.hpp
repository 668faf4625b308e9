// Runs patterns on one text at a time, and only those whose literals it holds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "buildwhy/analyzer.hpp"
#include "rules/knowledge.hpp"

namespace buildwhy {

using Captures = std::vector<std::pair<std::string, std::string>>;

// A text beside its lower-case copy, in which literals are sought.
struct FoldedText {
  explicit FoldedText(std::string original);

  std::string text;
  std::string folded;
};

class Matcher {
 public:
  // Patterns for lines and warnings see only so much of one.
  static constexpr std::size_t kLineReach = 400;

  Matcher(const Knowledge& knowledge, Shortcuts shortcuts);

  // Makes a copy of `text`, with its translated phrases in English, the subject.
  void set_text(std::string_view text, Depth depth = Depth::explaining);

  // Whether a pattern for lines may match this raw line. If so, call `set_line_text` with it normalised.
  bool screen_line(std::string_view line) {
    next_subject(true);
    const auto found = [&](PatternId id) {
      if (!states_[id].muted) hit(id);
    };
    knowledge_.at_line_starts.scan(line, found);
    knowledge_.in_lines.scan(line.substr(0, kLineReach), found);
    return !hits_.empty() || shortcuts_ == Shortcuts::off;
  }

  void set_line_text(std::string_view text) { adopt(text); }

  // Those whose `match` may fit the subject, in the model's order. The next subject changes them.
  [[nodiscard]] const std::vector<const Rule*>& rules() const { return rules_; }
  [[nodiscard]] const std::vector<const FactRule*>& facts() const { return facts_; }
  [[nodiscard]] const std::vector<const Marker*>& markers() const { return markers_; }

  // Whether one of a `match`'s patterns matches the subject. Adds the first one's named captures to `captures`, if
  // given.
  bool match(const std::vector<PatternId>& patterns, Captures* captures = nullptr);

  // The same for any patterns, on another text.
  bool match_in(const FoldedText& text, const std::vector<PatternId>& patterns, Captures* captures) const;

  // A muted pattern matches no line, and costs nothing there, until `unmute_all`.
  void mute(const std::vector<PatternId>& patterns);
  [[nodiscard]] bool muted(const std::vector<PatternId>& patterns) const {
    return !patterns.empty() && states_[patterns.back()].muted;
  }
  void unmute_all();

 private:
  struct State {
    std::uint64_t candidate = 0;  // The last subject that held its literal, unless it then failed to match.
    bool muted = false;
  };

  void next_subject(bool in_line) {
    ++subject_;
    hits_.clear();
    in_line_ = in_line;
  }

  void hit(PatternId id) {
    if (std::exchange(states_[id].candidate, subject_) != subject_) hits_.push_back(id);
  }

  // Starts a subject, and returns the translated phrases in it.
  std::vector<const Translation*> scan(std::string_view text);
  void adopt(std::string_view text);
  bool run(std::string_view text, PatternId id, Captures* captures) const;

  const Knowledge& knowledge_;
  Shortcuts shortcuts_;
  std::vector<State> states_;
  std::vector<PatternId> muted_;
  std::uint64_t subject_ = 0;
  bool in_line_ = false;
  Depth depth_ = Depth::reading;
  FoldedText text_{""};
  std::vector<PatternId> hits_;
  std::vector<std::pair<PatternId, Captures>> matched_;  // Shared patterns are asked for again and again.
  std::vector<std::uint64_t> users_;                     // A bit for each.
  std::vector<const Rule*> rules_;
  std::vector<const FactRule*> facts_;
  std::vector<const Marker*> markers_;
};

}  // namespace buildwhy
