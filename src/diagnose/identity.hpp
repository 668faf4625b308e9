// When two messages are the same.
#pragma once

#include <cstdint>
#include <string>

#include "buildwhy/report.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

// Equal for repeats within a build: across translation units, template instantiations and recaps.
std::uint64_t repeat_key(const Message& message);

// Equal for messages that say the very same, wherever they are.
std::uint64_t words_key(const Message& message);

// Equal for the same problem on another machine, folder, day or line. `captured` is what a rule's `match` picked out of
// the message, if anything.
std::string fingerprint(const Finding& finding, const Message& message, const std::string& captured);

}  // namespace buildwhy
