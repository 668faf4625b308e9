// Lines that come from a shell or a build tool's driver: prompts, echoed commands and counters.
#pragma once

#include <string_view>

#include "lines/line.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

// The command typed after a prompt, if it is one that starts a build; else empty.
std::string_view parse_invocation(std::string_view text, const Vocabulary& vocabulary);

// Whether the line is a program with its options.
bool is_command(const Line& line);

Counter parse_counter(std::string_view text);

}  // namespace buildwhy
