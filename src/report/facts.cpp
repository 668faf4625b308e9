#include "report/facts.hpp"

#include <algorithm>
#include <array>

#include "report/masker.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

// A `headline` is also in the toolchain line. What is about the `machine` shows only in `buildwhy env`.
enum class Kind { headline, toolchain, machine };

struct KnownFact {
  std::string_view name;
  std::string_view label;
  Kind kind = Kind::toolchain;
};

constexpr auto kKnownFacts = std::to_array<KnownFact>({
    {"gcc", "GCC", Kind::headline},
    {"clang", "Clang", Kind::headline},
    {"apple_clang", "Apple Clang", Kind::headline},
    {"msvc", "MSVC", Kind::headline},
    {"cuda", "CUDA", Kind::headline},
    {"cudnn", "cuDNN", Kind::headline},
    {"rocm", "ROCm", Kind::headline},
    {"driver", "NVIDIA driver"},
    {"driver_cuda", "driver's CUDA"},
    {"gpu", "GPU"},
    {"torch", "torch", Kind::headline},
    {"torch_cuda", "torch's CUDA", Kind::headline},
    {"torch_abi", "torch's C++11 ABI"},
    {"numpy", "NumPy"},
    {"cmake", "CMake", Kind::headline},
    {"meson", "Meson", Kind::headline},
    {"ninja", "Ninja"},
    {"python", "Python", Kind::headline},
    {"pip_version", "pip"},
    {"setuptools", "setuptools"},
    {"cython", "Cython"},
    {"cxx_std", "C++ standard"},
    {"glibc", "glibc"},
    {"os", "OS"},
    {"distro", "distribution"},
    {"arch", "architecture"},
    {"nvcc", "nvcc", Kind::machine},
    {"other_nvcc", "other nvcc", Kind::machine},
    {"gpu_count", "GPUs", Kind::machine},
    {"named_archs", "GPU architectures named", Kind::machine},
    {"memory_gb", "memory (GB)", Kind::machine},
    {"jobs", "parallel jobs", Kind::machine},
    {"memory_per_job_gb", "memory for each job (GB)", Kind::machine},
    {"jobs_that_fit", "jobs that fit in memory", Kind::machine},
});

std::string headline_versions(const Environment& environment, bool probed) {
  std::vector<std::string> parts;
  for (const KnownFact& known : kKnownFacts) {
    const auto fact = environment.find(known.name);
    if (known.kind != Kind::headline || fact == environment.end() || (fact->second.log_line == 0) != probed) continue;
    const std::string value = cleaned(fact->second.value);
    if (known.name == "torch_cuda" && !parts.empty() && parts.back().starts_with("torch ")) {
      parts.back() += " (CUDA " + value + ")";
    } else {
      parts.push_back(std::string(known.label) + " " + value);
    }
  }
  return join(parts, ", ");
}

}  // namespace

std::string fact_label(std::string_view name) {
  const auto* known = std::ranges::find(kKnownFacts, name, &KnownFact::name);
  return known == kKnownFacts.end() ? cleaned(name) : std::string(known->label);
}

bool describes_toolchain(std::string_view name) {
  const auto* known = std::ranges::find(kKnownFacts, name, &KnownFact::name);
  return known != kKnownFacts.end() && known->kind != Kind::machine;
}

std::string toolchain_line(const Environment& environment) {
  std::string line = headline_versions(environment, false);
  if (const std::string probed = headline_versions(environment, true); !probed.empty()) {
    line += (line.empty() ? "" : "; ") + probed + " (probed on this machine)";
  }
  return line;
}

std::string missing_versions(const Build& build) {
  std::vector<std::string> labels;
  labels.reserve(build.missing_facts.size());
  for (const std::string& name : build.missing_facts) labels.push_back(fact_label(name));
  if (labels.size() < 2) return "the version of " + join(labels, "");
  return "the versions of " + join(std::span(labels).first(labels.size() - 1), ", ") + " and " + labels.back();
}

std::vector<FactRow> fact_rows(const Environment& environment, FactChoice which) {
  std::vector<FactRow> rows;
  const auto add = [&](const auto& entry) {
    rows.push_back({fact_label(entry.first), cleaned(entry.second.value), entry.second.log_line == 0});
  };
  for (const KnownFact& known : kKnownFacts) {
    const auto fact = environment.find(known.name);
    if (fact != environment.end() && (which == FactChoice::all || known.kind != Kind::machine)) add(*fact);
  }
  for (const auto& entry : environment) {
    if (which == FactChoice::all && std::ranges::count(kKnownFacts, entry.first, &KnownFact::name) == 0) add(entry);
  }
  return rows;
}

}  // namespace buildwhy
