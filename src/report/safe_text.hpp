// Keeps log text from acting as anything but text on a terminal or in a CI job's output.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace buildwhy {

// One line of valid UTF-8 with secrets masked, and with no control character, escape sequence or CI command. With
// `columns` above 0, it is cut to that many, ending in `...`.
std::string safe_line(std::string_view text, std::size_t columns = 0);

// Without a terminal's escape sequences. No LF is lost.
std::string without_escapes(std::string_view text);

// Valid UTF-8 on one line, without escape sequences, or control and direction characters. Tabs and LFs become spaces.
std::string printable(std::string_view text);

// Breaks up what GitHub Actions, Azure Pipelines or TeamCity would take for a command. `text` may have many lines.
std::string defuse(std::string_view text);

// These take printable text, and never split a character.
std::size_t count_columns(std::string_view text);
std::string_view first_columns(std::string_view text, std::size_t columns);
std::string cut_to_columns(std::string_view text, std::size_t columns);
std::string cut_to_bytes(std::string_view text, std::size_t bytes);

}  // namespace buildwhy
