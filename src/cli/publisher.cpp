#include "cli/publisher.hpp"

#include <filesystem>
#include <random>

#include "cli/messages.hpp"
#include "cli/output_file.hpp"
#include "cli/project.hpp"
#include "cli/terminal.hpp"
#include "report/annotations.hpp"
#include "report/path_mapper.hpp"

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

// GitHub drops a larger summary whole, with what the step wrote there before.
constexpr std::uintmax_t kMaxGithubSummaryBytes = 1 << 20;

bool under_github_actions() { return environment_variable("GITHUB_ACTIONS") == "true"; }
bool under_azure_pipelines() { return !environment_variable("TF_BUILD").empty(); }

void write_file(const std::string& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace

Publisher::Publisher(const CommonOptions& options, const File& stream, std::vector<std::string> inputs)
    : options_(options.output), stream_(stream), for_stream_(render_options_for(stream, options_)) {
  if (!options_.extra.empty()) {
    const std::vector<std::string> rule_paths = project_rule_paths(options.project);
    inputs.insert(inputs.end(), rule_paths.begin(), rule_paths.end());
    inputs.push_back(options.baseline);
    for (const ExtraOutput& output : options_.extra) refuse_to_overwrite(output.path, inputs);
  }
  const std::string root = project_root(options.project);
  // Shared, so that the project is listed once however many formats ask.
  const auto resolver =
      std::make_shared<PathResolver>(make_path_resolver(root, [root] { return list_project_files(root); }));
  for_stream_.resolve = [resolver](std::string_view logged) { return (*resolver)(logged); };
  for_files_ = {.all = options_.all, .resolve = for_stream_.resolve};
}

bool Publisher::publish_early(std::vector<Report>& reports) const {
  constexpr std::size_t kBatch = 2;  // Text names its logs only where it is given several.
  const bool is_text =
      options_.format ? options_.format == Format::text : !under_github_actions() && !under_azure_pipelines();
  if (reports.size() < 2 * kBatch || !options_.extra.empty() || !(is_text || options_.format == Format::json)) {
    return true;
  }
  const auto render_batch = [&](Format format, const RenderOptions& options) {
    return render(std::span(reports).first(kBatch), format, options) + (is_text ? "\n" : "");
  };
  const bool written = publish(render_batch, Job::green);
  reports.erase(reports.begin(), reports.begin() + kBatch);
  return written;
}

bool Publisher::publish(std::span<const Report> reports, Job job) const {
  return publish([&](Format format, const RenderOptions& options) { return render(reports, format, options); }, job);
}

bool Publisher::publish(const Renderer& render_as, Job job) const {
  bool all_written = true;
  const auto attempt = [&](const std::function<void()>& write) {
    try {
      write();
    } catch (const std::exception& error) {
      print_error(error);
      all_written = false;
    }
  };
  attempt([&] { stream_.write(render_as(options_.format.value_or(Format::text), for_stream_)); });
  for (const ExtraOutput& output : options_.extra) {
    attempt([&] { write_file(output.path, render_as(output.format, for_files_)); });
  }
  if (job == Job::red && !options_.format) {
    if (under_github_actions()) attempt([&] { publish_to_github(render_as); });
    if (under_azure_pipelines()) attempt([&] { publish_to_azure(render_as); });
  }
  return all_written;
}

void Publisher::publish_to_github(const Renderer& render_as) const {
  stream_.write(render_as(Format::github, for_files_));
  const std::string path = environment_variable("GITHUB_STEP_SUMMARY");
  if (path.empty()) return;
  const std::uintmax_t written = file_kind(path) == FileKind::regular ? fs::file_size(path) : 0;
  const std::string summary = (written == 0 ? "" : "\n") + render_as(Format::markdown, for_files_);
  if (written + summary.size() > kMaxGithubSummaryBytes) {
    return print_note("the report is left out of the job summary, which GitHub limits to 1 MiB");
  }
  File::open_to_append(path).write(summary);
}

void Publisher::publish_to_azure(const Renderer& render_as) const {
  stream_.write(render_as(Format::azure, for_files_));
  const fs::path folder = environment_variable("AGENT_TEMPDIRECTORY");
  if (folder.empty()) return;
  // The agent uploads it later, when another step may have run buildwhy again.
  const std::string path = folder / ("buildwhy-" + std::to_string(std::random_device()()) + ".md");
  write_file(path, render_as(Format::markdown, for_files_));
  stream_.write(azure_summary_command(path));
}

}  // namespace buildwhy
