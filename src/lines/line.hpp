#pragma once

#include <cstdint>
#include <string_view>

namespace buildwhy {

// What a prefix said about its line.
enum class Mark : std::uint8_t {
  none,
  error,         // `##[error]`, `[ERROR]`
  warning,       // `##[warning]`, `[WARNING]`
  bar,           // `| `: a quotation, or the gutter under a compiler's quoted source
  script_start,  // The lines up to `script_end` are a CI step's script, not its output.
  script_end,
};

// A line without its prefixes, colour, indent and trailing space.
struct Line {
  std::string_view text;
  std::uint64_t number = 0;      // In the input. Lines that a lone CR separates share one.
  std::uint32_t stream = 0;      // The BuildKit step, or 0.
  std::uint32_t indent = 0;      // After the last prefix. Pastes shift and lose it, so only differences mean anything.
  std::uint32_t first_word = 0;  // The length of the text up to its first space.
  std::uint16_t trailing = 0;    // The spaces that follow the text in memory.
  Mark mark = Mark::none;

  [[nodiscard]] bool blank() const { return text.empty() && mark != Mark::script_end; }
};

}  // namespace buildwhy
