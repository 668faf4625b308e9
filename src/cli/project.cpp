#include "cli/project.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>

#include "cli/child.hpp"
#include "cli/folder.hpp"
#include "cli/messages.hpp"
#include "input/file.hpp"

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSettingsName = ".buildwhy.toml";
constexpr std::size_t kMaxUntrackedFiles = 200'000;

bool has(const fs::path& folder, std::string_view name) { return file_kind(folder / name) != FileKind::missing; }

// Empty if the folder has been deleted, as build folders are.
fs::path current_folder() {
  std::error_code ignored;
  return fs::current_path(ignored);
}

std::optional<fs::path> nearest_folder_with(std::string_view name) {
  for (fs::path folder = current_folder();; folder = folder.parent_path()) {
    if (has(folder, name)) return folder;
    if (!folder.has_relative_path() || has(folder, ".git")) return std::nullopt;
  }
}

// Outside a repository, a parent folder such as /tmp may be anyone's, and so may its fixes.
fs::path settings_folder(const ProjectOptions& options) {
  if (options.root.empty()) {
    if (has(current_folder(), kSettingsName)) return current_folder();
    if (nearest_folder_with(".git")) {
      if (const auto folder = nearest_folder_with(kSettingsName)) return *folder;
    }
  }
  return project_root(options);
}

bool is_generated_folder(const fs::path& folder) {
  return has(folder, "CMakeCache.txt") || has(folder, "pyvenv.cfg") || has(folder, "conda-meta");
}

}  // namespace

fs::path project_root(const ProjectOptions& options) {
  if (!options.root.empty()) {
    if (file_kind(options.root) != FileKind::folder)
      throw std::runtime_error("--root " + options.root + " is no folder");
    return fs::canonical(options.root);
  }
  const std::optional<fs::path> git_root = nearest_folder_with(".git");
  for (const char* variable : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR", "BUILD_SOURCESDIRECTORY"}) {
    const fs::path workspace = environment_variable(variable);
    if (!workspace.is_absolute()) continue;
    // Annotations count from the repository's root, which may be checked out below the workspace.
    return has(workspace, ".git") || !git_root || !git_root->string().starts_with((workspace / "").string())
               ? workspace
               : *git_root;
  }
  return git_root.value_or(current_folder());
}

std::vector<std::string> list_project_files(const fs::path& root) {
  std::vector<std::string> files;
  const Captured tracked = capture({"git", "ls-files", "-z"}, {.folder = root, .limit = std::chrono::seconds(20)});
  if (tracked.exit_status == 0) {
    std::istringstream names(tracked.output);
    for (std::string name; std::getline(names, name, '\0');) files.push_back(name);
  }
  if (!files.empty()) return files;

  const FolderListing listing = list_folder(root, {.skip = is_generated_folder, .max_files = kMaxUntrackedFiles});
  if (listing.files.size() == kMaxUntrackedFiles) return {};  // In part of a list, an ambiguous name looks unique.
  for (const std::string& file : listing.files) files.push_back(fs::path(file).lexically_relative(root));
  return files;
}

std::vector<RuleFile> read_rule_files(const std::vector<std::string>& paths) {
  std::vector<RuleFile> files;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    std::vector<std::string> names{path};
    if (file_kind(path) == FileKind::folder) {
      names = list_folder(path).files;
      std::erase_if(names, [](const std::string& name) { return !name.ends_with(".toml"); });
      if (names.empty()) throw std::runtime_error(path + " holds no *.toml file");
    }
    for (const std::string& name : names) {
      std::error_code no_real_path;
      const fs::path real_path = fs::canonical(name, no_real_path);
      if (!no_real_path && !seen.insert(real_path).second) continue;
      print_debug("reading rules from " + name);
      files.push_back({name, read_small_file(name, kMaxRuleFileBytes >> 20)});
    }
  }
  return files;
}

std::vector<std::string> project_rule_paths(const ProjectOptions& options) {
  std::vector<std::string> paths = options.rule_paths;
  const fs::path settings = settings_folder(options) / kSettingsName;
  if (file_kind(settings) == FileKind::regular)
    paths.insert(paths.begin(), settings.lexically_proximate(current_folder()));
  return paths;
}

RuleSet load_rules(const ProjectOptions& options) {
  // Kept until the program ends, since freeing the compiled patterns one by one takes a fifth of what making them did.
  static auto& kept = *new std::vector<RuleSet>;
  return kept.emplace_back(read_rule_files(project_rule_paths(options)), options.ignored_rules);
}

}  // namespace buildwhy
