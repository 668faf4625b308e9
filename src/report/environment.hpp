// Writes the result of `buildwhy env`.
#pragma once

#include <string>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"

namespace buildwhy {

// `report` has one build: its environment is the table, its root causes are the conflicts, and its other findings are
// worth knowing. A fact with a name that no rule knows is listed under that name. `report.notes` say which tools were
// absent or hung. `text` and `markdown` have a layout of their own; any other format is as `render` gives it.
std::string render_environment(const Report& report, Format format, const RenderOptions& options = {});

}  // namespace buildwhy
