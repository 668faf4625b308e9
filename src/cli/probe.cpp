#include "cli/probe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <sstream>

#include "buildwhy/analyzer.hpp"
#include "cli/child.hpp"
#include "cli/machine.hpp"
#include "cli/messages.hpp"
#include "cli/python_probe.hpp"
#include "cli/shell.hpp"
#include "cli/toolchain_paths.hpp"

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kTimeLimit{3};
constexpr double kGigabytesForOneJob = 2;

// Keeps a probe from a project's files: Python would import them, and a version manager would obey them.
class EmptyFolder {
 public:
  EmptyFolder() {
    for (const std::string& parent : {environment_variable("TMPDIR"), std::string("/tmp")}) {
      path_ = parent + "/buildwhy-XXXXXX";
      if (parent.starts_with('/') && ::mkdtemp(path_.data()) != nullptr) return;
    }
    path_.clear();
  }
  EmptyFolder(const EmptyFolder&) = delete;
  EmptyFolder& operator=(const EmptyFolder&) = delete;
  ~EmptyFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
  }

  // A full disk is a failure worth probing too, and `/` holds no project.
  [[nodiscard]] std::string path() const { return path_.empty() ? "/" : path_; }

 private:
  std::string path_;
};

struct Question {
  std::string tool;
  std::future<Captured> answer;
};

// The words in which tools state their versions are in the rules.
Environment facts_in(const RuleSet& rules, const std::string& output) {
  Analyzer analyzer(rules, {.command = "buildwhy env"});
  analyzer.feed(output);
  Report report = analyzer.finish({.exit_status = 0});
  Environment facts = report.builds.empty() ? Environment() : std::move(report.builds.front().environment);
  for (auto& [name, fact] : facts) fact.log_line = 0;
  return facts;
}

std::size_t planned_jobs() {
  for (const char* variable : {"MAX_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL"}) {
    if (std::size_t jobs = 0; RE2::FullMatch(environment_variable(variable), "([1-9]\\d*)", &jobs)) return jobs;
  }
  return usable_cores();
}

class Prober {
 public:
  explicit Prober(const RuleSet& rules) : rules_(rules), nvccs_(find_nvccs()) {
    std::vector<Question> nvccs;
    nvccs.reserve(nvccs_.size());
    for (const std::string& nvcc : nvccs_) nvccs.push_back(ask({nvcc}, {"--version"}));
    std::optional<Question> plan;
    if (!nvccs_.empty() && !is_in_toolkit(nvccs_.front()))
      plan = ask({nvccs_.front()}, {"--dryrun", "-E", "-x", "cu", "/dev/null"});
    Question compiler = ask(host_compiler_command(!nvccs_.empty()), {"-v"});
    Question driver = ask({"nvidia-smi"}, {});
    Question gpus = ask({"nvidia-smi"}, {"-L"});
    Question cmake = ask({"cmake"}, {"--version"});
    Question ninja = ask({"ninja"}, {"--version"});
    Question python = ask({find_program({"python3", "python"})}, {"-B", "-c", std::string(kPythonProbe)});

    probed_.facts = system_facts();
    read_nvccs(nvccs);
    if (plan) nvccs_.front() = nvcc_behind(nvccs_.front(), plan->answer.get().output);
    take(output_of(compiler), {"gcc", "clang", "apple_clang"});
    take(output_of(driver), {"driver", "driver_cuda"});
    read_gpus(gpus.answer.get());
    take(output_of(cmake), {"cmake"});
    if (std::string version; RE2::PartialMatch(output_of(ninja), R"(^(\d+(?:\.\d+)+))", &version))
      set("ninja", version);
    read_python(output_of(python));
    if (const std::string version = find_cudnn_version(nvccs_); !version.empty()) set("cudnn", version);
  }

  // These lines are read by rules/core/probe-facts.toml.
  void add_outlook() {
    const double gigabytes = static_cast<double>(usable_memory_bytes()) / (1 << 30);
    const std::size_t jobs = planned_jobs();
    std::string lines = fmt::format("probed memory: {:.1f} GB, {} jobs, {:.1f} GB each, enough for {}\n", gigabytes,
                                    jobs, gigabytes / static_cast<double>(jobs),
                                    std::max(1, static_cast<int>(gigabytes / kGigabytesForOneJob)));
    if (has_no_gpu_) lines += "probed GPUs: 0\n";
    if (!nvccs_.empty()) lines += "probed nvcc: " + nvccs_.front() + "\n";
    if (!other_toolkits_.empty()) lines += fmt::format("probed other nvcc: {}\n", fmt::join(other_toolkits_, ", "));
    const std::string archs = environment_variable("TORCH_CUDA_ARCH_LIST") + " " + environment_variable("CUDAARCHS");
    if (archs != " ") lines += "probed named architectures: " + archs + "\n";
    take(lines,
         {"memory_gb", "jobs", "memory_per_job_gb", "jobs_that_fit", "gpu_count", "nvcc", "other_nvcc", "named_archs"});
  }

  [[nodiscard]] const Probed& result() const { return probed_; }

 private:
  Question ask(std::vector<std::string> command, const std::vector<std::string>& arguments) const {
    std::string tool = shell_command(command);
    print_debug("probing " + tool);
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.insert(command.begin(), {"/usr/bin/env", "LC_ALL=C"});  // GCC translates its version line.
    const CaptureOptions options{.folder = folder_.path(), .limit = kTimeLimit, .with_errors = true};
    return {std::move(tool), std::async(std::launch::async | std::launch::deferred, capture, command, options)};
  }

  std::string output_of(Question& question) {
    const Captured answer = question.answer.get();
    if (!answer.exit_status) {
      probed_.notes.push_back(fmt::format("{} hung: no answer within {} seconds", question.tool, kTimeLimit.count()));
    } else if (answer.exit_status == kStatusNotFound && answer.output.starts_with("/usr/bin/env")) {
      probed_.notes.push_back(question.tool + " was not found");
    } else if (answer.exit_status != 0) {
      probed_.notes.push_back(fmt::format("{} failed with status {}: {:.200}", question.tool, *answer.exit_status,
                                          answer.output.substr(0, answer.output.find('\n'))));
    }
    return answer.output;
  }

  void set(const std::string& name, const std::string& value) { probed_.facts[name] = {value}; }

  // Only `names` are taken: a tool's output also names others, such as the compiler that built it.
  void take(const std::string& output, const std::vector<std::string>& names) {
    const Environment facts = facts_in(rules_, output);
    for (const std::string& name : names) {
      if (const auto fact = facts.find(name); fact != facts.end()) set(name, fact->second.value);
    }
  }

  void read_nvccs(std::vector<Question>& nvccs) {
    if (nvccs.empty()) probed_.notes.emplace_back("nvcc was not found");
    std::string first_version;
    for (Question& nvcc : nvccs) {
      const std::string version = facts_in(rules_, output_of(nvcc))["cuda"].value;
      if (version.empty()) continue;
      if (&nvcc == &nvccs.front()) {
        set("cuda", first_version = version);
      } else if (version != first_version) {
        other_toolkits_.push_back(fmt::format("{} ({})", version, nvcc.tool));
      }
    }
  }

  void read_gpus(const Captured& answer) {
    take(answer.output, {"gpu"});
    has_no_gpu_ = answer.exit_status && answer.output.find("GPU 0:") == std::string::npos;
  }

  void read_python(const std::string& output) {
    const RE2 fact(R"(fact=(\w+) (\S+))");
    std::istringstream lines(output);
    for (std::string line, name, value; std::getline(lines, line);) {
      if (RE2::FullMatch(line, fact, &name, &value)) set(name, value);
    }
  }

  const RuleSet& rules_;
  EmptyFolder folder_;
  std::vector<std::string> nvccs_;
  std::vector<std::string> other_toolkits_;
  bool has_no_gpu_ = false;
  Probed probed_;
};

}  // namespace

Probed probe_toolchain(const RuleSet& rules) { return Prober(rules).result(); }

Probed probe_machine(const RuleSet& rules) {
  Prober prober(rules);
  prober.add_outlook();
  return prober.result();
}

}  // namespace buildwhy
