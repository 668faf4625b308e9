#include "report/sensitive_search.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <mutex>

#include "report/strings.hpp"

namespace buildwhy {
namespace {

using PatternBits = std::uint64_t;

// Tells in one pass which patterns can match, so that most text compiles and runs none.
class Triggers {
 public:
  Triggers() {
    PatternBits bit = 1;
    for (const SensitivePattern& pattern : sensitive_patterns()) {
      if (pattern.kind->personal) {
        personal_ |= bit;
      } else {
        for (const std::string_view word : split(pattern.triggers, '|')) add(word, bit);
      }
      bit <<= 1;
    }
  }

  [[nodiscard]] PatternBits in(std::string_view text, MaskScope scope) const {
    PatternBits found = scope == MaskScope::secrets ? 0 : personal_;
    for (std::size_t at = 0; at + 3 <= text.size(); ++at) {
      Slots slots = slots_[0][index(text[at])] & slots_[1][index(text[at + 1])] & slots_[2][index(text[at + 2])];
      for (; slots != 0; slots &= slots - 1) {
        for (auto i = static_cast<std::size_t>(std::countr_zero(slots)); i < words_.size(); i += kSlotCount) {
          if (lower(text.substr(at, words_[i].text.size())) == words_[i].text) found |= words_[i].patterns;
        }
      }
    }
    return found;
  }

 private:
  using Slots = std::uint64_t;
  static constexpr std::size_t kSlotCount = 64;

  struct Word {
    std::string_view text;
    PatternBits patterns = 0;
  };

  // Gives both cases of a letter one index.
  static std::size_t index(char c) { return static_cast<unsigned char>(c) | 0x20U; }

  void add(std::string_view text, PatternBits pattern) {
    if (const auto known = std::ranges::find(words_, text, &Word::text); known != words_.end()) {
      known->patterns |= pattern;
      return;
    }
    for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i][index(text[i])] |= Slots{1} << words_.size() % kSlotCount;
    words_.push_back({text, pattern});
  }

  std::vector<Word> words_;
  std::array<std::array<Slots, 256>, 3> slots_{};  // For each of a word's first three bytes: the words that have it.
  PatternBits personal_ = 0;
};

const RE2& compiled(const SensitivePattern& pattern) {
  struct Entry {
    std::once_flag once;
    std::unique_ptr<RE2> regex;
  };
  static std::array<Entry, 64> entries;
  Entry& entry = entries.at(static_cast<std::size_t>(&pattern - sensitive_patterns().data()));
  std::call_once(entry.once, [&] { entry.regex = std::make_unique<RE2>(std::string(pattern.regex), RE2::Latin1); });
  return *entry.regex;
}

std::vector<const SensitivePattern*> patterns_for(std::string_view text, MaskScope scope) {
  static const Triggers triggers;
  std::vector<const SensitivePattern*> patterns;
  for (PatternBits bits = triggers.in(text, scope); bits != 0; bits &= bits - 1) {
    const SensitivePattern& pattern = sensitive_patterns()[static_cast<std::size_t>(std::countr_zero(bits))];
    if (has(text, pattern.also)) patterns.push_back(&pattern);
  }
  return patterns;
}

std::vector<SensitiveSpan> matches(const SensitivePattern& pattern, std::string_view text) {
  std::vector<SensitiveSpan> spans;
  std::array<re2::StringPiece, 2> groups;
  const auto offset = [&](const re2::StringPiece& group) {
    return static_cast<std::size_t>(group.data() - text.data());
  };
  for (std::size_t at = 0;
       compiled(pattern).Match({text.data(), text.size()}, at, text.size(), RE2::UNANCHORED, groups.data(), 2);) {
    SensitiveSpan span{offset(groups[0]), offset(groups[1]), offset(groups[1]) + groups[1].size(), pattern.kind};
    at = span.context + groups[0].size();
    if (span.begin < span.end && is_one_of(text[span.begin], "\"'")) {
      const char quote = text[span.begin++];
      if (span.begin < span.end && text[span.end - 1] == quote) --span.end;
    }
    if (span.begin < span.end) spans.push_back(span);
  }
  return spans;
}

bool is_spared(const SensitivePattern& pattern, std::string_view text, const SensitiveSpan& span) {
  return pattern.spare != nullptr && pattern.spare(text, span.begin, span.end - span.begin);
}

// The indent, time stamps and step numbers before a line's own text.
std::size_t gutter_length(std::string_view line) {
  for (std::size_t at = 0;;) {
    at = line.find_first_not_of(" \t|\xe2\x94\x82", at);
    if (at == std::string_view::npos) return line.size();
    const std::size_t end = line.find_first_not_of("0123456789#:.-TZ[]", at);
    if (end == std::string_view::npos || line[end] != ' ' || !has_any(line.substr(at, end - at), "#|:|.")) return at;
    at = end;
  }
}

// Text as it would be if every line break in it were a wrap.
class Unwrapped {
 public:
  explicit Unwrapped(std::string_view text) {
    for (std::string_view line : split(text, '\n')) {
      line.remove_prefix(gutter_length(line));
      starts_.push_back(text_.size());
      origins_.push_back(static_cast<std::size_t>(line.data() - text.data()));
      text_ += line.substr(0, line.find_last_not_of(" \r") + 1);
      if (line.empty()) text_ += ' ';
    }
  }

  // The matches that cross a line break, as places in the original text.
  void find(std::vector<SensitiveSpan>& found) const {
    for (const SensitivePattern* pattern : patterns_for(text_, MaskScope::secrets)) {
      if (pattern->wraps == Wraps::no) continue;
      for (SensitiveSpan span : matches(*pattern, text_)) {
        span.end = true_end(*pattern, span);
        if (span.end <= span.begin || line_of(span.context) == line_of(span.end - 1)) continue;
        if (is_spared(*pattern, text_, span)) continue;
        found.push_back({origin(span.context), origin(span.begin), origin(span.end - 1) + 1, span.kind});
      }
    }
  }

 private:
  static constexpr std::size_t kMaxWraps = 40;

  [[nodiscard]] std::size_t line_of(std::size_t at) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts_, at) - starts_.begin()) - 1;
  }

  [[nodiscard]] std::size_t origin(std::size_t at) const { return origins_[line_of(at)] + at - starts_[line_of(at)]; }

  // A secret that is whole at the end of a line takes the next line's first word only if that looks like more of it.
  [[nodiscard]] std::size_t true_end(const SensitivePattern& pattern, const SensitiveSpan& span) const {
    const std::size_t first = line_of(span.context) + 1;
    for (std::size_t line = first; line < starts_.size() && starts_[line] < span.end; ++line) {
      const std::size_t start = starts_[line];
      if (line - first == kMaxWraps) return start;
      if (start < span.begin) continue;
      const std::size_t end = line + 1 < starts_.size() ? std::min(starts_[line + 1], span.end) : span.end;
      if (looks_random(std::string_view(text_).substr(start, end - start))) continue;
      const re2::StringPiece so_far(text_.data() + span.context, start - span.context);
      if (start == span.begin || RE2::PartialMatch(so_far, compiled(pattern))) return start;
    }
    return span.end;
  }

  std::string text_;
  std::vector<std::size_t> starts_;   // Of each line in `text_`.
  std::vector<std::size_t> origins_;  // Of the same bytes in the original.
};

}  // namespace

std::vector<SensitiveSpan> find_sensitive(std::string_view text, MaskScope scope) {
  std::vector<SensitiveSpan> found;
  for (const SensitivePattern* pattern : patterns_for(text, scope)) {
    for (const SensitiveSpan& span : matches(*pattern, text)) {
      if (!is_spared(*pattern, text, span)) found.push_back(span);
    }
  }
  if (has(text, "\n")) Unwrapped(text).find(found);

  std::ranges::stable_sort(found, {}, &SensitiveSpan::begin);
  std::vector<SensitiveSpan> merged;
  for (const SensitiveSpan& span : found) {
    if (merged.empty() || span.begin >= merged.back().end) {
      merged.push_back(span);
    } else if (!span.kind->personal || span.kind == merged.back().kind) {
      // `password@host` and a prompt's `user@host` also look like an e-mail address, which must not widen them.
      merged.back().end = std::max(merged.back().end, span.end);
    }
  }
  return merged;
}

}  // namespace buildwhy
