#include "cli/messages.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>
#include <sstream>

#include "buildwhy/rule_set.hpp"
#include "cli/status_line.hpp"
#include "report/safe_text.hpp"

namespace buildwhy {
namespace {

// Made at the first message, which most runs never have.
spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("buildwhy", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%n: %v");
    made.set_level(spdlog::level::debug);
    return made;
  }();
  return instance;
}

bool debug_messages_shown = false;

void print(spdlog::level::level_enum level, std::string_view message) {
  StatusLine::interrupt([&] { logger().log(level, safe_line(message)); });
}

}  // namespace

void print_error(std::string_view message) { print(spdlog::level::err, message); }

void print_error(const std::exception& error) {
  if (dynamic_cast<const RuleError*>(&error) == nullptr) return print_error(error.what());
  std::istringstream problems(error.what());
  for (std::string problem; std::getline(problems, problem);) print_error(problem);
}

void print_note(std::string_view message) { print(spdlog::level::info, message); }

void print_debug(std::string_view message) {
  if (debug_messages_shown) print(spdlog::level::debug, message);
}

void show_debug_messages() { debug_messages_shown = true; }

}  // namespace buildwhy
