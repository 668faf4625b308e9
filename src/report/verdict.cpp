#include "report/verdict.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "report/abridge.hpp"
#include "report/markdown_text.hpp"
#include "report/markdown_writer.hpp"
#include "report/masker.hpp"
#include "report/path_mapper.hpp"
#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

// The log's own command is repeated only if it is a known tool's, with nothing that a shell would act on.
Fix capture_step(const Build* build) {
  std::string command = build == nullptr ? "" : cleaned(build->command);
  const std::string_view program = split(command, ' ').front();
  if (!is_any(program, "pip|pip3|python|python3|uv|cmake|make|ninja|meson|cargo|bazel") ||
      !is_made_of(command, " ./=_+:,-")) {
    return {"build again, and keep all of the output", "YOUR_BUILD_COMMAND > build.log 2>&1"};
  }
  // pip and uv hide a build's output without it.
  if (has_any(command, "pip install|pip3 install|pip wheel") && !has_any(command, " -v| --verbose")) command += " -v";
  return {"build again, and keep all of the output", command + " > build.log 2>&1"};
}

Issue more_log(const Report& report, const Finding* finding) {
  Issue issue{Verdict::need_more_log, "the input " + std::string(outcome_phrase(report.outcome))};
  if (finding != nullptr) {
    const Finding clean = cleaned(*finding);
    issue.reason = clean.title;
    issue.next_steps = clean.fixes;
  }
  if (std::ranges::none_of(issue.next_steps, [](const Fix& fix) { return fix.command.has_value(); })) {
    issue.next_steps.push_back(capture_step(main_build(report)));
  }
  return issue;
}

bool breaks_in_own_source(const Finding& cause) {
  return cause.category == "api-break" && cause.location && !is_third_party_path(cause.location->file);
}

Fix deciding_check(const Finding& cause) {
  if (!cause.check.empty()) return {cause.check, {}};
  if (cause.owner == Owner::environment && !cause.fixes.empty()) {
    return {"file it only if this does not help: " + cause.fixes.front().text, cause.fixes.front().command};
  }
  return {"build a fresh, unchanged checkout with the versions that the project documents: if that fails too, file it",
          {}};
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array kNames{"fix-locally", "report-upstream", "need-more-log", "nothing-to-report", "unsure"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

const Build* main_build(const Report& report) {
  const Finding* cause = main_cause(report);
  for (const Build& build : report.builds) {
    if (std::ranges::any_of(build.findings, [&](const Finding& finding) { return &finding == cause; })) return &build;
  }
  return report.builds.empty() ? nullptr : &report.builds.back();
}

const Finding* leading_finding(const Report& report) {
  if (const Finding* cause = main_cause(report)) return cause;
  if (report.builds.empty() || report.builds.back().findings.empty()) return nullptr;
  const Finding& first = report.builds.back().findings.front();
  return first.role == Role::context && !first.minor ? &first : nullptr;
}

Issue judge_failure(const Report& report) {
  if (report.outcome == Outcome::no_failure) return {Verdict::nothing_to_report, "the log shows no failure"};
  const Finding* found = leading_finding(report);
  if (main_cause(report) == nullptr || found->category == "cause-not-in-log") return more_log(report, found);

  const Finding cause = cleaned(*found);
  const std::string title = abridge(cause.title, kTitleColumns);
  if (cause.confidence != Confidence::low && (cause.owner == Owner::project || breaks_in_own_source(cause))) {
    return {Verdict::report_upstream, "the project must change: " + title, cause.fixes};
  }
  if (cause.owner == Owner::environment && cause.confidence == Confidence::high) {
    return {Verdict::fix_locally, "this machine's set-up is at fault: " + title, cause.fixes};
  }
  return {Verdict::unsure,
          "the log does not show whether the project or this machine is at fault: " + title,
          {deciding_check(cause)}};
}

std::string render_reply(const Report& report) {
  // Most issues that show no failed build are about something else, and a comment on them would be noise.
  const Finding* cause = main_cause(report);
  if (cause == nullptr) return "";
  Issue issue = judge_failure(report);
  // Asking for the log names no cause, so the failure itself is all that must be certain.
  const bool asks = issue.verdict == Verdict::need_more_log && cause->confidence != Confidence::low;
  if (!asks && cause->confidence != Confidence::high) return "";

  MarkdownWriter writer;
  if (asks) {
    // Whoever filed it may not have buildwhy, and the maintainer wants a file.
    for (Fix& step : issue.next_steps) {
      step.text = replace_all(replace_all(step.text, "| buildwhy", "| tee build.log"), "into buildwhy", "into a file");
      if (step.command) step.command = replace_all(*step.command, "| buildwhy", "| tee build.log");
    }
    writer.block("This log shows that the build failed, but not why. Please attach the whole log.\n");
    writer.block(markdown_fixes("to capture it", issue.next_steps));
  } else {
    const Finding finding = cleaned(*cause);
    writer.block("This looks like a known kind of failure: " + markdown_inline(abridge(finding.title, kTitleColumns)) +
                 "\n");
    writer.block(markdown_excerpt(abridge(finding.excerpt, finding.log_line, {.lines = 3})));
    if (!finding.why.empty()) writer.block(markdown_labelled("why", finding.why));
    writer.block(markdown_fixes(fix_label(finding), finding.fixes));
    if (!finding.link.empty()) writer.block(markdown_link(finding.link));
  }
  writer.block(markdown_inline("An automatic comment by buildwhy, from its rule `" + cleaned(cause->rule) + "`.") +
               "\n");
  return writer.str();
}

}  // namespace buildwhy
