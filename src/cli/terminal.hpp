// What a stream can show.
#pragma once

#include "buildwhy/render.hpp"
#include "cli/options.hpp"
#include "input/file.hpp"

namespace buildwhy {

inline bool understands_escapes(const File& stream) {
  return stream.is_terminal() && environment_variable("TERM") != "dumb";
}

inline RenderOptions render_options_for(const File& stream, const OutputOptions& options) {
  const bool colour_by_default = understands_escapes(stream) && environment_variable("NO_COLOR").empty();
  return {.all = options.all,
          .colour = options.colour == Colour::automatic ? colour_by_default : options.colour == Colour::always,
          .width = stream.terminal_columns()};
}

}  // namespace buildwhy
