// What secrets and personal details look like.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace buildwhy {

struct SensitiveKind {
  std::string_view name;
  std::string_view placeholder;
  bool personal = false;
};

// Whether a line break may fall inside a match, as where pip or a terminal wrapped it.
enum class Wraps { no, yes };

struct SensitivePattern {
  const SensitiveKind* kind = nullptr;
  // `|`-separated, in lower case, of three bytes or more. The pattern is only compiled and run on text that holds one.
  // Empty for a personal detail: those are sought only in an issue, where speed matters little.
  std::string_view triggers;
  std::string_view regex;  // Its one group is what goes.
  Wraps wraps = Wraps::no;
  // Null, or a test that the `length` bytes at `begin` are harmless after all.
  bool (*spare)(std::string_view text, std::size_t begin, std::size_t length) = nullptr;
  std::string_view also{};  // What the text must hold as well, where the trigger is common.
};

// At most 64.
std::span<const SensitivePattern> sensitive_patterns();

// Whether `text` mixes digits and cases as a generated key does, and words and paths do not.
bool looks_random(std::string_view text);

}  // namespace buildwhy
