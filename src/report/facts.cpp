#include "report/facts.hpp"

#include <algorithm>
#include <array>

#include "report/masker.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

struct KnownFact {
  std::string_view name;
  std::string_view label;
  bool headline = false;  // In the toolchain line.
};

constexpr auto kKnownFacts = std::to_array<KnownFact>({
    {"gcc", "GCC", true},
    {"clang", "Clang", true},
    {"apple_clang", "Apple Clang", true},
    {"msvc", "MSVC", true},
    {"cuda", "CUDA", true},
    {"cudnn", "cuDNN", true},
    {"rocm", "ROCm", true},
    {"driver", "NVIDIA driver"},
    {"driver_cuda", "driver's CUDA"},
    {"gpu", "GPU"},
    {"torch", "torch", true},
    {"torch_cuda", "torch's CUDA", true},
    {"torch_abi", "torch's C++11 ABI"},
    {"numpy", "NumPy"},
    {"cmake", "CMake", true},
    {"meson", "Meson", true},
    {"ninja", "Ninja"},
    {"python", "Python", true},
    {"pip_version", "pip"},
    {"setuptools", "setuptools"},
    {"cython", "Cython"},
    {"cxx_std", "C++ standard"},
    {"glibc", "glibc"},
    {"os", "OS"},
    {"distro", "distribution"},
    {"arch", "architecture"},
});

std::string headline_versions(const Environment& environment, bool probed) {
  std::vector<std::string> parts;
  for (const KnownFact& known : kKnownFacts) {
    const auto fact = environment.find(known.name);
    if (!known.headline || fact == environment.end() || (fact->second.log_line == 0) != probed) continue;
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

bool describes_toolchain(std::string_view name) { return std::ranges::count(kKnownFacts, name, &KnownFact::name) > 0; }

std::string toolchain_line(const Environment& environment) {
  std::string line = headline_versions(environment, false);
  if (const std::string probed = headline_versions(environment, true); !probed.empty()) {
    line += (line.empty() ? "" : "; ") + probed + " (probed on this machine)";
  }
  return line;
}

std::string missing_versions(const Build& build) {
  std::vector<std::string> labels;
  for (const std::string& name : build.missing_facts) labels.push_back(fact_label(name));
  if (labels.size() < 2) return "the version of " + join(labels, "");
  return "the versions of " + join(std::span(labels).first(labels.size() - 1), ", ") + " and " + labels.back();
}

std::vector<FactRow> fact_rows(const Environment& environment, Facts which) {
  std::vector<FactRow> rows;
  const auto add = [&](const auto& entry) {
    rows.push_back({fact_label(entry.first), cleaned(entry.second.value), entry.second.log_line == 0});
  };
  for (const KnownFact& known : kKnownFacts) {
    if (const auto fact = environment.find(known.name); fact != environment.end()) add(*fact);
  }
  for (const auto& entry : environment) {
    if (which == Facts::all && !describes_toolchain(entry.first)) add(entry);
  }
  return rows;
}

}  // namespace buildwhy
