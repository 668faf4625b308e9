// What the operating system says about this machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "buildwhy/report.hpp"

namespace buildwhy {

// os, arch, distro and glibc, and which of root, docker, conda and modules hold.
Environment system_facts();

// The cores that this process may run on.
std::size_t usable_cores();

// The machine's memory, or the tightest limit of this process's cgroups. Tests give another `root` than `/`.
std::uint64_t usable_memory_bytes(const std::filesystem::path& root = "/");

}  // namespace buildwhy
