// Which of the files that a message names is the user's.
#pragma once

#include <optional>
#include <string>

#include "buildwhy/report.hpp"
#include "rules/model.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

// The message's place, or a traceback's last frame.
std::optional<Location> place_of(const Message& message);

// For a message in a library's file: the nearest frame that is not in one.
std::optional<Location> user_place(const Message& message, const Model& model);

// The file that was being compiled, or empty.
std::string unit_of(const Message& message, const Model& model);

// The message's command, if it is the one that printed it: in a parallel build the last command may be another's.
std::string failing_command(const Message& message);

}  // namespace buildwhy
