// When two messages are the same.
#pragma once

#include <cstdint>
#include <string>

#include "buildwhy/report.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

// Equal for repeats within a build: across translation units, template instantiations and recaps.
std::uint64_t repeat_key(const Message& message);

// Equal for the same problem on another machine, folder, day or line.
std::string fingerprint(const Finding& finding);

}  // namespace buildwhy
