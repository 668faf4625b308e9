#include "report/path_mapper.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include "report/strings.hpp"

namespace buildwhy {
namespace {

using Parts = std::span<const std::string>;

struct Path {
  std::vector<std::string> parts;  // Without `.`, `..` or a drive.
  bool absolute = false;
  bool windows = false;  // Its case means nothing.
};

Path parse(std::string_view text) {
  Path path;
  const bool has_drive = text.size() > 2 && text[1] == ':' && is_one_of(text[2], "/\\");
  path.windows = has_drive || has(text, "\\");
  const std::string slashed = replace_all(text.substr(has_drive ? 2 : 0), "\\", "/");
  path.absolute = slashed.starts_with('/');
  for (const std::string_view part : split(slashed, '/')) {
    if (part == "..") {
      if (!path.parts.empty()) path.parts.pop_back();
    } else if (!part.empty() && part != ".") {
      path.parts.emplace_back(part);
    }
  }
  return path;
}

bool same(const std::string& a, const std::string& b, bool any_case) {
  return any_case ? lower(a) == lower(b) : a == b;
}

std::size_t common_tail(const Path& logged, Parts file) {
  const auto equal = [&](const std::string& a, const std::string& b) { return same(a, b, logged.windows); };
  const auto ends = std::mismatch(file.rbegin(), file.rend(), logged.parts.rbegin(), logged.parts.rend(), equal);
  return static_cast<std::size_t>(ends.first - file.rbegin());
}

bool has_package_folder(Parts folders) {
  return std::ranges::any_of(folders, [](const std::string& folder) {
    const std::string name = lower(folder);
    return name.starts_with("program files") || name.starts_with("pip-build-env-") || name.ends_with("conda3") ||
           name.ends_with("forge3") ||
           is_any(name,
                  "site-packages|dist-packages|_deps|.conan|.conan2|.cargo|.rustup|vcpkg|vcpkg_installed|node_modules|"
                  "envs|homebrew|cellar|xcode.app|commandlinetools|sysroot");
  });
}

bool in_system_folder(const Path& path) {
  if (!path.absolute || path.parts.size() < 3) return false;
  const std::string& second = path.parts[1];
  if (path.parts[0] == "usr") return second != "src" && !(second == "local" && path.parts[2] == "src");
  if (path.parts[0] == "opt")
    return second.starts_with("cuda") || second.starts_with("rocm") || is_any(second, "conda|rh|nvidia|intel|ros");
  return path.parts[0] == "nix" && second == "store";
}

class PathMapper {
 public:
  PathMapper(std::string_view root, FileLister list_files) : root_(parse(root)), list_files_(std::move(list_files)) {}

  std::optional<std::string> map(std::string_view text) {
    const Path logged = parse(text);
    if (logged.parts.empty()) return std::nullopt;
    const std::vector<Path> files = files_named(logged.parts.back());
    const Path* found = is_under_root(logged) ? exactly(logged, files) : best(logged, files);
    return found == nullptr ? std::nullopt : std::optional(join(found->parts, "/"));
  }

 private:
  std::vector<Path> files_named(const std::string& name) {
    if (list_files_) {
      for (std::string& file : std::exchange(list_files_, nullptr)()) {
        by_name_[lower(std::string_view(file).substr(file.rfind('/') + 1))].push_back(std::move(file));
      }
    }
    std::vector<Path> files;
    for (const std::string& file : by_name_[lower(name)]) files.push_back(parse(file));
    return files;
  }

  [[nodiscard]] bool is_under_root(const Path& logged) const {
    return logged.absolute && !logged.windows && !root_.parts.empty() && logged.parts.size() > root_.parts.size() &&
           std::equal(root_.parts.begin(), root_.parts.end(), logged.parts.begin());
  }

  [[nodiscard]] const Path* exactly(const Path& logged, const std::vector<Path>& files) const {
    const Parts inside = Parts(logged.parts).subspan(root_.parts.size());
    const auto file =
        std::ranges::find_if(files, [&](const Path& each) { return std::ranges::equal(each.parts, inside); });
    return file == files.end() ? nullptr : &*file;
  }

  // The file that shares the longest tail with the path, if no other does.
  [[nodiscard]] const Path* best(const Path& logged, const std::vector<Path>& files) const {
    if (in_system_folder(logged)) return nullptr;
    const Path* found = nullptr;
    std::size_t best_score = 0;
    for (const Path& file : files) {
      const std::size_t tail = common_tail(logged, file.parts);
      if (tail == 0 || !fits(logged, file, tail, files.size() > 1)) continue;
      // A path from the root beats the same path in a sub-project. A bare name could be from any folder, but CMake
      // names its own files from the root.
      const bool from_root =
          tail == file.parts.size() && (logged.parts.size() > 1 || logged.parts[0] == "CMakeLists.txt");
      const std::size_t score = 2 * tail + (from_root ? 1 : 0);
      if (score >= best_score) found = score > best_score ? &file : nullptr;
      best_score = std::max(best_score, score);
    }
    return found;
  }

  // Whether what is left of the path before the shared tail can stand for the root, or for the folder it was built in.
  [[nodiscard]] bool fits(const Path& logged, const Path& file, std::size_t tail, bool has_namesake) const {
    const Parts before = Parts(logged.parts).first(logged.parts.size() - tail);
    if (before.empty()) return !logged.absolute || !has_namesake;
    if (has_package_folder(before)) return false;
    const bool whole = tail == file.parts.size();
    if (is_copy_of_root(before.back())) return whole;
    if (std::ranges::any_of(before, [](const std::string& folder) {
          return folder.starts_with("pip-install-") ||
                 is_any(lower(folder),
                        "third_party|third-party|thirdparty|3rdparty|external|extern|vendor|deps|subprojects");
        })) {
      // pip unpacks each dependency beside the project, and they all have a setup.py.
      return whole && tail > 1 && before.size() > 1 && before[before.size() - 2].starts_with("pip-install-");
    }
    // A container often holds the project, or one folder of it, at the top.
    const bool mounted = logged.absolute && before.size() == 1;
    if (tail > 1) return whole || mounted;
    return whole && !has_namesake &&
           (mounted || (logged.absolute && !is_any(lower(before.back()), "build|include|lib|test|tests|generated")));
  }

  // The root's own name, or the names that pip and release archives give a copy: `NAME_HASH`, `NAME-1.2`.
  [[nodiscard]] bool is_copy_of_root(const std::string& folder) const {
    if (folder.starts_with("pip-req-build-")) return true;
    if (root_.parts.empty()) return false;
    const std::string name = replace_all(lower(root_.parts.back()), "_", "-");
    const std::string copy = replace_all(lower(folder), "_", "-");
    if (!copy.starts_with(name)) return false;
    const std::string_view rest = std::string_view(copy).substr(name.size());
    return rest.empty() || (rest.size() > 1 && rest[0] == '-' && (is_ascii_digit(rest[1]) || rest.size() > 32));
  }

  Path root_;
  FileLister list_files_;
  std::unordered_map<std::string, std::vector<std::string>> by_name_;
};

}  // namespace

PathResolver make_path_resolver(std::string_view root, FileLister list_files) {
  auto mapper = std::make_shared<PathMapper>(root, std::move(list_files));
  return [mapper](std::string_view logged) { return mapper->map(logged); };
}

bool is_third_party_path(std::string_view path) {
  const Path parsed = parse(path);
  return in_system_folder(parsed) || has_package_folder(parsed.parts);
}

}  // namespace buildwhy
