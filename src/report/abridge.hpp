// Shortens printable, masked text so that paths and template arguments do not bury a message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"

namespace buildwhy {

// At most `columns` wide. Gives up the folders of paths first, then template arguments, and last the middle.
std::string abridge(std::string_view text, std::size_t columns);

// Lines lose their indent when they are read. This puts a compiler's carets back under the source line that they mark.
std::vector<ExcerptLine> with_carets_aligned(std::vector<ExcerptLine> lines);

struct ExcerptLimits {
  std::size_t lines = 6;
  std::size_t columns = 160;
  std::size_t message_columns = 400;  // For the message's own line.
};

// The few of `lines` that matter around `message_line`, or around the first if that is not among them, each abridged.
std::vector<ExcerptLine> abridge(const std::vector<ExcerptLine>& lines, std::uint64_t message_line,
                                 const ExcerptLimits& limits = {});

}  // namespace buildwhy
