// Names the facts of an environment for people. All results are cleaned.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"

namespace buildwhy {

// `GCC` for `gcc`. A name that it does not know stays as it is.
std::string fact_label(std::string_view name);

// Whether the fact is a version or names a platform, as opposed to a hint for the rules such as `build_isolation`.
bool describes_toolchain(std::string_view name);

// `GCC 5.4.0, CUDA 10.1, torch 1.7.1 (CUDA 10.1)`, with what was probed apart; empty if none is known.
std::string toolchain_line(const Environment& environment);

// `the versions of torch and GCC`.
std::string missing_versions(const Build& build);

struct FactRow {
  std::string label;
  std::string value;
  bool probed = false;
};

enum class FactChoice { toolchain, all };

// Compilers first, then libraries, build tools and the platform.
std::vector<FactRow> fact_rows(const Environment& environment, FactChoice which);

}  // namespace buildwhy
