#include "diagnose/places.hpp"

#include <algorithm>

#include "lines/text.hpp"
#include "rules/condition.hpp"
#include "tokenize/heading.hpp"

namespace buildwhy {
namespace {

bool listed(std::string file, const Model& model, Text list) {
  std::replace(file.begin(), file.end(), '\\', '/');
  const std::vector<Text>& globs = items_of(model.words, list);
  return std::any_of(globs.begin(), globs.end(), [&](Text glob) { return glob_matches(glob, file); });
}

bool in_library(const std::string& file, const Model& model) { return listed(file, model, "library_files"); }
bool is_source(const std::string& file, const Model& model) {
  return listed(file, model, "source_files") && !in_library(file, model);
}

}  // namespace

std::string unit_of(const Message& message, const Model& model) {
  if (message.layout != Layout::compiler) return {};
  if (message.place && is_source(message.place->file, model)) return message.place->file;
  for (const ExcerptLine& line : message.lines) {
    const std::optional<Location> frame = line.log_line == message.line ? std::nullopt : parse_frame(line.text);
    if (!frame) continue;
    if (is_source(frame->file, model)) return frame->file;
    // nvcc hands the host compiler `tmpxft_PID_0-N_STEM.cudafe1.stub.c`.
    if (Cursor name(base_name(frame->file));
        name.eat("tmpxft_") && name.past("-", 24) && name.digits() && name.eat('_')) {
      return std::string(name.rest().substr(0, name.rest().find('.'))) + ".cu";
    }
  }
  return {};
}

std::optional<Location> place_of(const Message& message) {
  if (message.place || message.layout != Layout::exception) return message.place;
  std::optional<Location> last;
  for (const ExcerptLine& line : message.lines) {
    if (line.log_line < message.line && line.text.starts_with("File \"")) last = parse_frame(line.text);
  }
  // `<string>` and `<frozen importlib>` are no files.
  return last && last->file.starts_with('<') ? std::nullopt : last;
}

std::optional<Location> user_place(const Message& message, const Model& model) {
  const std::optional<Location> place = place_of(message);
  if (!place || !in_library(place->file, model)) return std::nullopt;
  // Before the message the last frame is the nearest, but GCC lists its includes, with commas, from the inside out.
  // After the message the first is the nearest, and a use says more than an include.
  std::optional<Location> found;
  bool in_gcc_chain = false;
  for (const ExcerptLine& line : message.lines) {
    const std::optional<Location> frame = line.log_line == message.line ? std::nullopt : parse_frame(line.text);
    if (frame && !in_library(frame->file, model)) {
      if (line.log_line > message.line) return frame;
      if (!in_gcc_chain) found = frame;
      in_gcc_chain = true;
    }
    in_gcc_chain = in_gcc_chain && line.text.ends_with(',');
  }
  return found;
}

std::string failing_command(const Message& message) {
  // CMake wraps the commands that it quotes, so this would be a piece of one.
  if (!message.enclosing.empty()) return {};
  return contains(message.command, base_name(message.unit)) ? std::string(trim(message.command)) : "";
}

}  // namespace buildwhy
