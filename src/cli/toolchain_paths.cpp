#include "cli/toolchain_paths.hpp"

#include <re2/re2.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include "input/file.hpp"

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> folders_in(const char* variable) {
  std::vector<fs::path> folders;
  std::istringstream list(environment_variable(variable));
  for (std::string folder; std::getline(list, folder, ':');) {
    if (fs::path(folder).is_absolute()) folders.emplace_back(folder);
  }
  return folders;
}

void add_folders(std::vector<fs::path>& paths, const char* variable, const char* below) {
  for (const fs::path& folder : folders_in(variable)) paths.push_back(folder / below);
}

bool is_program(const fs::path& path) {
  std::error_code missing;
  const fs::file_status status = fs::status(path, missing);
  return fs::is_regular_file(status) && (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
}

std::string version_in_cudnn_header(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  const RE2 defines(
      R"((?s)#define CUDNN_MAJOR\s+(\d+).*?#define CUDNN_MINOR\s+(\d+).*?#define CUDNN_PATCHLEVEL\s+(\d+))");
  std::string major, minor, patch;
  return RE2::PartialMatch(text.str(), defines, &major, &minor, &patch) ? major + "." + minor + "." + patch : "";
}

}  // namespace

std::vector<std::string> find_nvccs() {
  std::vector<fs::path> candidates = folders_in("CUDACXX");
  add_folders(candidates, "CUDA_HOME", "bin/nvcc");
  add_folders(candidates, "CUDA_PATH", "bin/nvcc");
  add_folders(candidates, "PATH", "nvcc");

  std::vector<std::string> found;
  std::set<fs::path> seen;
  for (const fs::path& path : candidates) {
    if (is_program(path) && seen.insert(fs::canonical(path)).second) found.push_back(path);
  }
  // CMake and torch both look there last.
  if (const char* usual = "/usr/local/cuda/bin/nvcc"; found.empty() && is_program(usual)) found.emplace_back(usual);
  return found;
}

bool is_in_toolkit(const std::string& nvcc) {
  return file_kind(fs::path(nvcc).parent_path().parent_path() / "include/cuda_runtime.h") == FileKind::regular;
}

std::string nvcc_behind(const std::string& nvcc, const std::string& plan) {
  std::string here;
  const bool said = RE2::PartialMatch(plan, R"((?m)^#\$ _HERE_=(/.+))", &here);
  return said && is_in_toolkit(here + "/nvcc") ? here + "/nvcc" : nvcc;
}

std::vector<std::string> host_compiler_command(bool for_nvcc) {
  std::vector<const char*> variables{"CXX"};
  if (for_nvcc) variables.insert(variables.begin(), {"CUDAHOSTCXX", "NVCC_CCBIN"});
  for (const char* variable : variables) {
    std::istringstream value(environment_variable(variable));
    std::vector<std::string> words(std::istream_iterator<std::string>{value}, {});
    if (words.empty()) continue;
    if (file_kind(words.front()) == FileKind::folder) words.front() += "/g++";  // As `-ccbin` takes a folder.
    if (words.front().find('/') != std::string::npos) words.front() = fs::absolute(words.front());
    return words;
  }
  return {find_program({"c++", "g++", "gcc", "clang++"})};
}

std::string find_program(const std::vector<std::string>& names) {
  for (const fs::path& folder : folders_in("PATH")) {
    for (const std::string& name : names) {
      if (is_program(folder / name)) return folder / name;
    }
  }
  return names.front();
}

std::string find_cudnn_version(const std::vector<std::string>& nvccs) {
  std::vector<fs::path> folders = folders_in("CUDNN_INCLUDE_DIR");
  for (const char* variable : {"CUDNN_ROOT", "CUDNN_PATH", "CUDNN_HOME", "CONDA_PREFIX"}) {
    add_folders(folders, variable, "include");
  }
  if (!nvccs.empty()) folders.push_back(fs::path(nvccs.front()).parent_path().parent_path() / "include");
  folders.insert(folders.end(), {"/usr/include", "/usr/include/x86_64-linux-gnu", "/usr/include/aarch64-linux-gnu"});
  for (const fs::path& folder : folders) {
    for (const char* header : {"cudnn_version.h", "cudnn.h"}) {
      if (file_kind(folder / header) != FileKind::regular) continue;
      if (std::string version = version_in_cudnn_header(folder / header); !version.empty()) return version;
    }
  }
  return {};
}

}  // namespace buildwhy
