// Runs patterns on one text at a time, and only those whose literals it holds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "buildwhy/analyzer.hpp"
#include "lines/text.hpp"
#include "rules/knowledge.hpp"
#include "rules/sifted_text.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

using Captures = std::vector<std::pair<std::string, std::string>>;

class Matcher {
 public:
  // Patterns for lines and warnings see only so much of one.
  static constexpr std::size_t kLineReach = 400;

  Matcher(const Knowledge& knowledge, Shortcuts shortcuts);

  // Makes a copy of `text`, with its translated phrases in English, the subject.
  void set_text(std::string_view text, Depth depth = Depth::explaining);

  // Whether a pattern for lines may match this raw line. If so, call `set_line_text` with it normalised.
  bool screen_line(std::string_view line, const LiteralHits& known) {
    if (known.count == 0 && shortcuts_ == Shortcuts::on) return false;
    next_subject(true);
    const auto found = [&](PatternId id) {
      if (!muted_[id]) hit(id);
    };
    if (known.count == LiteralHits::kUnknown) {
      scan_line(knowledge_, line, found);
    } else {
      std::for_each_n(known.patterns.begin(), known.count, found);
    }
    return !hits_.empty() || shortcuts_ == Shortcuts::off;
  }

  // Does the search for `screen_line` ahead of it, on any thread.
  static void find_hits(const Knowledge& knowledge, std::string_view line, LiteralHits& hits) {
    std::size_t count = 0;
    scan_line(knowledge, line, [&](PatternId id) {
      if (count < hits.patterns.size()) hits.patterns[count] = id;
      ++count;
    });
    hits.count = count <= hits.patterns.size() ? static_cast<std::uint8_t>(count) : LiteralHits::kUnknown;
  }

  void set_line_text(std::string_view text) {
    depth_ = Depth::reading;
    adopt(text);
  }

  // Those whose `match` may fit the subject, in the model's order. The next subject changes them.
  [[nodiscard]] const std::vector<const Rule*>& rules() const { return rules_; }
  [[nodiscard]] const std::vector<const FactRule*>& facts() const { return facts_; }
  [[nodiscard]] const std::vector<const Marker*>& markers() const { return markers_; }

  // Whether one of a `match`'s patterns matches the subject. Adds the first one's named captures to `captures`, if
  // given.
  bool match(const std::vector<PatternId>& patterns, Captures* captures = nullptr);

  // The same for any patterns, on another text.
  bool match_in(SiftedText& text, const std::vector<PatternId>& patterns, Captures* captures) const;

  // A muted pattern matches no line, and costs nothing there, until it is unmuted.
  void mute(const std::vector<PatternId>& patterns);
  [[nodiscard]] bool muted(const std::vector<PatternId>& patterns) const {
    return !patterns.empty() && muted_[patterns.back()];
  }
  void unmute(const std::vector<PatternId>& patterns);
  void unmute_all();

 private:
  template <class Found>
  static void scan_line(const Knowledge& knowledge, std::string_view line, Found found) {
    knowledge.model.index.at_line_starts.scan(line, found);
    knowledge.model.index.in_lines.scan(line.substr(0, kLineReach), found);
  }

  void next_subject(bool in_line) {
    ++subject_;
    hits_.clear();
    in_line_ = in_line;
  }

  void hit(PatternId id) {
    if (std::exchange(candidate_for_[id], subject_) != subject_) hits_.push_back(id);
  }

  // Starts a subject, and returns the translated phrases in it.
  std::vector<const Translation*> scan(std::string_view text);
  void adopt(std::string_view text);
  // `known` says that the index has found one of its `literals` in the text.
  bool fits(SiftedText& text, PatternId id, bool known, Captures* captures) const;
  bool run(std::string_view text, PatternId id, Captures* captures) const;

  const Knowledge& knowledge_;
  Shortcuts shortcuts_;
  // For each pattern: the last subject that held its literal, unless it then failed to match.
  std::vector<std::uint64_t> candidate_for_;
  std::vector<bool> muted_;
  std::uint64_t subject_ = 0;
  bool in_line_ = false;
  Depth depth_ = Depth::reading;
  SiftedText text_;
  std::vector<PatternId> hits_;
  std::vector<std::pair<PatternId, Captures>> matched_;  // Shared patterns are asked for again and again.
  std::vector<std::uint64_t> users_;                     // A bit for each.
  std::vector<const Rule*> rules_;
  std::vector<const FactRule*> facts_;
  std::vector<const Marker*> markers_;
};

}  // namespace buildwhy
