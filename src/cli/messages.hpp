// What buildwhy says about itself, on stderr. Each message is made one safe line, since it may quote a log or a name.
#pragma once

#include <exception>
#include <string_view>

namespace buildwhy {

void print_error(std::string_view message);
void print_error(const std::exception& error);  // A line for each problem of a RuleError.
void print_note(std::string_view message);
void print_debug(std::string_view message);

void show_debug_messages();

}  // namespace buildwhy
