// Keeps log text from acting as anything but text on a terminal or in a CI job's output.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace buildwhy {

// One line of valid UTF-8 with secrets masked, and with no control character, escape sequence or CI command. With
// `columns` above 0, it is cut to that many, ending in `...`.
std::string safe_line(std::string_view text, std::size_t columns = 0);

}  // namespace buildwhy
