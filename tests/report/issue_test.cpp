#include "report/issue.hpp"

#include <gmock/gmock.h>

#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Verdict verdict_of(Owner owner, Confidence confidence, const std::string& category = "link",
                   const std::string& file = "a.c") {
  Finding cause = missing_header();
  cause.owner = owner;
  cause.confidence = confidence;
  cause.category = category;
  cause.location->file = file;
  const Issue issue = draft_issue(failure(cause));
  EXPECT_THAT(issue.body, HasSubstr("No such file"));
  EXPECT_FALSE(issue.next_steps.empty());
  return issue.verdict;
}

Report without_cause(const std::string& command) {
  Finding cause = error_saying("the cause is not in this log");
  cause.category = "cause-not-in-log";
  cause.confidence = Confidence::high;
  Report report = failure(cause);
  report.builds[0].command = command;
  return report;
}

TEST(Issue, OnlyACertainFaultOfTheMachineIsFixedLocally) {
  EXPECT_EQ(verdict_of(Owner::environment, Confidence::high), Verdict::fix_locally);
  EXPECT_EQ(verdict_of(Owner::environment, Confidence::medium), Verdict::unsure);
  EXPECT_EQ(verdict_of(Owner::either, Confidence::high), Verdict::unsure);
  EXPECT_EQ(verdict_of(Owner::project, Confidence::medium), Verdict::report_upstream);
  EXPECT_EQ(verdict_of(Owner::project, Confidence::low), Verdict::unsure);
}

TEST(Issue, AnApiBreakInTheProjectsOwnSourceGoesUpstream) {
  EXPECT_EQ(verdict_of(Owner::environment, Confidence::high, "api-break", "/tmp/x/csrc/k.cu"),
            Verdict::report_upstream);
  EXPECT_EQ(verdict_of(Owner::environment, Confidence::high, "api-break", "/usr/include/x.h"), Verdict::fix_locally);
}

TEST(Issue, AGoodBuildHasNoDraft) {
  const Issue issue = draft_issue(report_of(Outcome::no_failure, {}), {"a/b"});
  EXPECT_EQ(render_verdict(issue), "nothing-to-report: the log shows no failure\n");
  EXPECT_EQ(issue.title + issue.body + issue.search_url, "");
}

TEST(Issue, AsksForAMissingLogWithACommandThatIsSafeToPaste) {
  const Issue issue = draft_issue(without_cause("pip install ."));
  EXPECT_EQ(issue.verdict, Verdict::need_more_log);
  EXPECT_EQ(issue.next_steps.at(0).command, "pip install . -v > build.log 2>&1");
  EXPECT_EQ(draft_issue(without_cause("make; other")).next_steps.at(0).command, "YOUR_BUILD_COMMAND > build.log 2>&1");
  EXPECT_EQ(draft_issue({"a", Outcome::not_a_log}).verdict, Verdict::need_more_log);
}

TEST(Issue, TheDraftHoldsWhatAMaintainerNeeds) {
  Report report = failure(missing_header());
  Build& build = report.builds[0];
  build.command = "make -C /home/alice/app";
  build.findings[0].failing_command = "cc -c /home/alice/app/src/io.c";
  build.environment = {{"gcc", {"13.2.0", 1}}, {"cmake", {"3.28", 0}}, {"conda", {"yes", 1}}};
  build.missing_facts = {"torch"};
  const Issue issue = draft_issue(report, {"acme/app"});
  EXPECT_EQ(issue.title, "Build fails: zlib.h: No such file or directory");
  EXPECT_THAT(issue.body, AllOf(HasSubstr("make -C /home/<user>/app"), HasSubstr("cc -c /home/<user>/app/src/io.c"),
                                HasSubstr("| GCC | 13.2.0 | the log |\n| CMake | 3.28 | probed on my machine |\n\n"),
                                HasSubstr("**Not in the log:** the version of torch")));
  EXPECT_EQ(issue.search_url, "https://github.com/acme/app/issues?q=is%3Aissue+zlib.h+such+file+directory");
  EXPECT_THAT(issue.new_issue_url, AllOf(HasSubstr("/issues/new?title=Build+fails"), Not(HasSubstr("alice"))));
  EXPECT_THAT(render_verdict(issue), AllOf(testing::StartsWith("fix-locally: "), HasSubstr("redacted: 1 user name")));
  EXPECT_THAT(draft_issue(report, {.redact = false}).body, HasSubstr("/home/alice"));
}

TEST(Issue, FitsGitHubsLimits) {
  Finding cause = error_saying(std::string(100'000, '`'));
  cause.failing_command = cause.why = cause.title;
  for (std::uint64_t line = 6; line < 200; ++line) cause.excerpt.push_back({line, std::string(3000, '\xff')});
  const Issue issue = draft_issue(failure(cause), {"acme/app"});
  EXPECT_LE(issue.title.size(), 256U);
  EXPECT_LE(issue.body.size(), 65'536U);
  EXPECT_THAT(issue.body, HasSubstr("First error"));
  EXPECT_EQ(issue.new_issue_url, "");
}

TEST(Issue, QuotesTheTitleForTheShellAndRefusesAnOddRepository) {
  const Report report = failure(error_saying("no '$(x)'"));
  EXPECT_EQ(draft_issue(report, {"a/b"}).create_command,
            R"(gh issue create --repo a/b --title 'Build fails: no '\''$(x)'\''' --body-file issue.md)");
  for (const char* repo : {"a", "a/b/c", "-a/b", "a/..", "a/b c", "/b"})
    EXPECT_EQ(draft_issue(report, {repo}).create_command, "");
}

TEST(Reply, SpeaksOnlyWhenSure) {
  EXPECT_THAT(render_reply(failure(missing_header())), AllOf(HasSubstr("`zlib.h`"), HasSubstr("apt-get install")));
  EXPECT_THAT(render_reply(without_cause("make")), HasSubstr("make > build.log 2>&1"));
  Report piped = without_cause("");
  piped.builds[0].findings[0].fixes = {{"run it again", "make 2>&1 | buildwhy"}};
  EXPECT_THAT(render_reply(piped), HasSubstr("make 2>&1 | tee build.log"));
  EXPECT_EQ(render_reply(failure(error_saying("odd"))), "");
  EXPECT_EQ(render_reply(report_of(Outcome::not_a_log, {})), "");
}

}  // namespace
}  // namespace buildwhy
