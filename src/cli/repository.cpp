#include "cli/repository.hpp"

#include <re2/re2.h>

#include <set>

#include "cli/child.hpp"

namespace buildwhy {
namespace {

constexpr std::string_view kGithubPath = R"(github\.com[:/]([\w-]+/[\w.-]*[\w-]))";

// `pattern` captures a name.
std::string only_repository(std::string_view text, const std::string& pattern) {
  const RE2 mention(pattern, RE2::Latin1);
  std::set<std::string> names;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string name; RE2::FindAndConsume(&rest, mention, &name);) {
    if (name.ends_with(".git")) name.resize(name.size() - 4);
    names.insert(name);
  }
  return names.size() == 1 ? *names.begin() : "";
}

}  // namespace

std::string cloned_repository(std::string_view log) {
  // git and its users, pip and uv, and the fetch of a CI job.
  return only_repository(log, R"((?:git clone (?:[^\n]*? )?|Cloning |git\+|From |git remote add origin ))"
                              R"((?:\w+://)?(?:[^\s/@]+@)?)" +
                                  std::string(kGithubPath));
}

std::string remote_repository(const std::string& folder) {
  const Captured remotes = capture({"git", "remote", "-v"}, {.folder = folder});
  return remotes.exit_status == 0 ? only_repository(remotes.output, R"([\s/@])" + std::string(kGithubPath)) : "";
}

}  // namespace buildwhy
