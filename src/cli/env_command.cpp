#include <algorithm>

#include "buildwhy/analyzer.hpp"
#include "cli/commands.hpp"
#include "cli/probe.hpp"
#include "cli/project.hpp"
#include "cli/publisher.hpp"
#include "report/environment.hpp"

namespace buildwhy {

int env_command(const CommonOptions& common) {
  const RuleSet rules = load_rules(common.project);
  const Publisher publisher(common, File::standard_output(), {});
  const Probed machine = probe_machine(rules);

  Build build{.environment = machine.facts, .findings = check_environment(rules, machine.facts)};
  const bool conflict = std::ranges::count(build.findings, Role::root_cause, &Finding::role) != 0;
  build.outcome = conflict ? Outcome::failed : Outcome::no_failure;
  const Report report{.source = "this machine", .outcome = build.outcome, .builds = {build}, .notes = machine.notes};

  const auto render_as = [&](Format format, const RenderOptions& options) {
    return render_environment(report, format, options);
  };
  if (!publisher.publish(render_as, conflict ? Job::red : Job::green)) return kExitCannotTell;
  return conflict ? kExitFailure : kExitOk;
}

}  // namespace buildwhy
