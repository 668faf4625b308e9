#include "cli/machine.hpp"

#include <re2/re2.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <thread>

#include "input/file.hpp"

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

// `ID` comes first in practice; a derivative such as Mint or Rocky names its parent in `ID_LIKE`.
std::string distro_family() {
  const RE2 family(R"(^ID(?:_LIKE)?=.*?\b(debian|ubuntu|fedora|rhel|alpine|arch)\b)");
  std::ifstream release("/etc/os-release");
  std::string name;
  for (std::string line; std::getline(release, line) && !RE2::PartialMatch(line, family, &name);) {
  }
  return name;
}

std::string glibc_version() {
#ifdef _CS_GNU_LIBC_VERSION
  std::array<char, 64> text{};
  ::confstr(_CS_GNU_LIBC_VERSION, text.data(), text.size());
  const std::string version = text.data();
  return version.substr(version.find(' ') + 1);
#else
  return {};
#endif
}

// A limit holds for the groups below it too. A container sees its own group at the top.
std::uint64_t tightest_limit(const fs::path& mount, fs::path group, const char* file_name, std::uint64_t limit) {
  for (;; group = group.parent_path()) {
    if (std::uint64_t bytes = 0; std::ifstream(mount / group.relative_path() / file_name) >> bytes) {
      limit = std::min(limit, bytes);
    }
    if (!group.has_relative_path()) return limit;
  }
}

}  // namespace

Environment system_facts() {
  Environment facts;
  const auto add = [&facts](const char* name, const std::string& value) {
    if (!value.empty()) facts[name] = {value};
  };
  utsname system{};
  ::uname(&system);
  add("os", "linux");
  add("arch", system.machine);
  add("distro", distro_family());
  add("glibc", glibc_version());
  if (::geteuid() == 0) add("root", "yes");
  if (file_kind("/.dockerenv") != FileKind::missing || file_kind("/run/.containerenv") != FileKind::missing) {
    add("docker", "yes");
  }
  if (!environment_variable("CONDA_PREFIX").empty()) add("conda", "yes");
  if (!environment_variable("MODULEPATH").empty()) add("modules", "yes");
  return facts;
}

std::size_t usable_cores() {
  cpu_set_t cores;
  if (::sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<std::size_t>(CPU_COUNT(&cores));
  return std::max(1U, std::thread::hardware_concurrency());
}

std::uint64_t usable_memory_bytes(const fs::path& root) {
  auto bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(::getpagesize());
  const RE2 entry(R"(\d+:([^:]*):(.*))");
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line, controller, group; std::getline(groups, line);) {
    if (!RE2::FullMatch(line, entry, &controller, &group)) continue;
    if (controller.empty()) bytes = tightest_limit(root / "sys/fs/cgroup", group, "memory.max", bytes);
    if (controller == "memory")
      bytes = tightest_limit(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes", bytes);
  }
  return bytes;
}

}  // namespace buildwhy
