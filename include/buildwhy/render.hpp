// Writes reports in each format. Every format masks secrets and keeps log text from acting as anything but text.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "buildwhy/report.hpp"

namespace buildwhy {

enum class Format { text, json, markdown, github, azure, gitlab, sarif, junit };

// Gives the path from the project's root for a file as the log spells it, or nothing if it is not surely the project's.
using PathResolver = std::function<std::optional<std::string>(std::string_view logged)>;

struct RenderOptions {
  bool all = false;       // List every finding that was kept, unabridged.
  bool colour = false;    // For `text`.
  std::size_t width = 0;  // For `text`: the terminal's columns, or 0 for no wrapping.
  PathResolver resolve;   // For the formats that annotate files. Without it, they name no file of the project.
};

// One document for all the reports; `json` gives a line for each. `github` and `azure` give only the annotations.
std::string render(std::span<const Report> reports, Format format, const RenderOptions& options = {});
std::string render(const Report& report, Format format, const RenderOptions& options = {});

}  // namespace buildwhy
