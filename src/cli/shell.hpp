// Writes a command as a POSIX shell reads it.
#pragma once

#include <string>
#include <vector>

namespace buildwhy {

// Only the words that need quotes get them.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace buildwhy
