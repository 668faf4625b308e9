// Sends a result everywhere that it was asked for: a stream, the files of `--output`, and the CI system.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "buildwhy/render.hpp"
#include "cli/options.hpp"
#include "input/file.hpp"

namespace buildwhy {

using Renderer = std::function<std::string(Format, const RenderOptions&)>;

// Only a red job gets annotations and a summary.
enum class Job { green, red };

class Publisher {
 public:
  // Throws std::runtime_error if an output would overwrite one of `inputs`, the baseline or a rule file.
  Publisher(const CommonOptions& options, const File& stream, std::vector<std::string> inputs);

  // A write that fails is reported, and the others still happen. Returns whether all went well.
  [[nodiscard]] bool publish(const Renderer& render_as, Job job) const;
  [[nodiscard]] bool publish(std::span<const Report> reports, Job job) const;

  // Keeps memory flat over many logs: prints and removes the oldest of `reports`, unless an output is one document of
  // them all. `publish` prints the rest. Returns whether all went well.
  [[nodiscard]] bool publish_early(std::vector<Report>& reports) const;

 private:
  void publish_to_github(const Renderer& render_as) const;
  void publish_to_azure(const Renderer& render_as) const;

  OutputOptions options_;
  const File& stream_;
  RenderOptions for_stream_;
  RenderOptions for_files_;
};

}  // namespace buildwhy
