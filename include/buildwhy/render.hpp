// Writes reports in each format. Every format masks secrets and keeps log text from acting as anything but text.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "buildwhy/report.hpp"

namespace buildwhy {

enum class Format { text, json, markdown, github, azure, gitlab, sarif, junit };

struct RenderOptions {
  bool all = false;       // List every finding that was kept, unabridged.
  bool colour = false;    // For `text`.
  std::size_t width = 0;  // For `text`: the terminal's columns, or 0 for no wrapping.
};

// One document for all the reports; `json` gives a line for each.
std::string render(std::span<const Report> reports, Format format, const RenderOptions& options = {});
std::string render(const Report& report, Format format, const RenderOptions& options = {});

}  // namespace buildwhy
