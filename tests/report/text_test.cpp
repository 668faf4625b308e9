#include <gmock/gmock.h>

#include "buildwhy/render.hpp"
#include "report/environment.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

Report full_failure() {
  Report report = report_of(Outcome::failed, {missing_header(),
                                              {.role = Role::consequence, .title = "make failed", .log_line = 19},
                                              {.role = Role::consequence, .title = "a step failed", .log_line = 15},
                                              warning_at("a.c", 1, "w1"),
                                              warning_at("a.c", 2, "w2")});
  Build& build = report.builds[0];
  build.warning_kinds = 2;
  build.environment = {
      {"gcc", {"13.2.0", 1}}, {"torch", {"2.1.0", 2}}, {"torch_cuda", {"12.1", 2}}, {"cmake", {"3.28", 0}}};
  build.missing_facts = {"cuda", "python"};
  return report;
}

TEST(Text, PutsTheCauseFirstAndCountsTheRest) {
  EXPECT_EQ(render(full_failure(), Format::text), R"(error[native/missing-header]: cannot find header `zlib.h`
   12 | src/io.c:3:10: fatal error: zlib.h: No such file or directory
   13 |     3 | #include <zlib.h>
   14 |       |          ^~~~~~~~
  why: its development package is not installed
  fix: install `zlib1g-dev`
         sudo apt-get install zlib1g-dev
  fix: or add its folder with `-I`

  led to: make failed (line 19)
  not the cause: 2 warnings of 2 kinds (--all lists them)
  toolchain: GCC 13.2.0, torch 2.1.0 (CUDA 12.1); CMake 3.28 (probed on this machine)
  not in the log: the versions of CUDA and Python; on the machine that built it, add --probe
)");
}

TEST(Text, ColourChangesNothingElse) {
  const std::string coloured = render(full_failure(), Format::text, {.colour = true, .width = 60});
  EXPECT_THAT(coloured, HasSubstr("\x1b[1;31merror["));
  EXPECT_EQ(without_escapes(coloured), render(full_failure(), Format::text, {.width = 60}));
}

TEST(Text, FitsOneScreenAndNeverWrapsACommandOrPlace) {
  const std::string file = "/opt/tools/" + replace_all(std::string(12, '.'), ".", "a-long-folder/") + "a.h";
  const std::string type = "std::map<" + replace_all(std::string(40, '.'), ".", "std::pair<int, long>, ") + "int>";
  const std::string command = "tool " + replace_all(std::string(20, '.'), ".", "--flag ") + "end";
  Finding cause = error_saying(file + ":3:9: error: no match for '" + type + "' in this call");
  cause.title = "no match for `" + type + "`";
  cause.location = Location{file, 3, 9};
  cause.fixes = {{replace_all(std::string(30, '.'), ".", "word "), command}};
  for (std::uint64_t line = 6; line < 60; ++line)
    cause.excerpt.push_back({line, std::string(file).append(": note: candidate ").append(type)});

  for (const std::size_t width : {80U, 120U}) {
    const std::string text = render(failure(cause), Format::text, {.width = width});
    EXPECT_THAT(
        text, AllOf(HasSubstr(command + "\n"), HasSubstr("at: " + file + ":3:9\n"), HasSubstr("error: no match for")));
    EXPECT_LE(split(text, '\n').size(), 24U);
    for (const std::string_view line : split(text, '\n')) {
      EXPECT_TRUE(line.size() <= width || has(line, command) || has(line, file)) << line;
    }
  }
  EXPECT_THAT(render(failure(cause), Format::text, {.all = true, .width = 80}), HasSubstr(cause.excerpt.back().text));
}

TEST(Text, SaysWhatQualifiesAFinding) {
  Finding cause = missing_header();
  cause.confidence = Confidence::medium;
  cause.count = 7;
  cause.from_project = true;
  cause.user_location = Location{"src/main.c", 2};
  cause.units = {"a.c", "b.c", "c.c"};
  cause.evidence = {{3, "-- Could NOT find ZLIB"}};
  EXPECT_THAT(render(failure(cause), Format::text),
              AllOf(HasSubstr("(medium confidence, 7 times)\n"), HasSubstr("project's fix: install"),
                    HasSubstr("from: src/main.c:2\n"), HasSubstr("compiling: a.c, b.c and 1 more\n"),
                    HasSubstr("installed\n    3 | -- Could NOT find ZLIB\n")));
}

TEST(Text, ShowsFurtherCausesBriefly) {
  const std::vector causes{missing_header(), missing_header(), error_saying("third"), error_saying("fourth")};
  const std::string text = render(report_of(Outcome::failed, causes), Format::text);
  EXPECT_EQ(text.find("apt-get"), text.rfind("apt-get"));
  EXPECT_THAT(text, AllOf(HasSubstr("third"), Not(HasSubstr("fourth")), HasSubstr("also: 1 more error")));
}

TEST(Text, ShowsAWarningWithAFixOnlyWhereNothingFailed) {
  Finding warning = warning_at("a.c", 1, "w");
  warning.minor = false;
  warning.fixes = {{"remove it", {}}};
  EXPECT_THAT(render(report_of(Outcome::no_failure, {warning}), Format::text),
              AllOf(testing::StartsWith("No failure found in 20 lines\n"), HasSubstr("fix: remove it")));
  EXPECT_THAT(render(report_of(Outcome::failed, {missing_header(), warning}), Format::text),
              Not(HasSubstr("remove it")));
}

TEST(Text, TellsSeveralBuildsInOrderWithoutRepeating) {
  const Build failed = build_of(Outcome::failed, {missing_header()});
  const Build passed = build_of(Outcome::no_failure, {});
  const std::string text = render({"a.log", Outcome::failed, {failed, failed, passed, passed}}, Format::text);
  EXPECT_THAT(text, testing::StartsWith("Build 1 of 4 (lines 1-20) failed\n\nerror["));
  EXPECT_THAT(text, EndsWith(R"(Build 2 of 4 (lines 1-20) failed, as build 1 did
error[native/missing-header]: cannot find header `zlib.h`

Builds 3-4 of 4 (lines 1-20) show no failure

2 of 4 builds failed. The last one shows no failure.
)"));
}

TEST(Text, NamesEachOfSeveralLogs) {
  const std::vector reports{
      failure(missing_header()),
      report_of(Outcome::incomplete, {{.rule = "log/cut", .role = Role::context, .title = "it stops"}})};
  EXPECT_THAT(render(reports, Format::text), AllOf(testing::StartsWith("build.log failed\n"),
                                                   EndsWith("build.log is incomplete\n\nnote[log/cut]: it stops\n")));
}

TEST(Text, NoWrappedRowOpensACiCommand) {
  const Finding cause = error_saying(replace_all(std::string(12, '.'), ".", "::error::x ") + "##[error]y");
  for (const bool all : {false, true}) {
    const std::string text = render(failure(cause), Format::text, {.all = all, .width = 40});
    EXPECT_THAT(text, AllOf(Not(testing::ContainsRegex("\n *::")), Not(HasSubstr("##["))));
  }
}

TEST(Environment, ListsFactsThenConflicts) {
  Report report =
      failure({.rule = "cuda/gcc", .role = Role::root_cause, .confidence = Confidence::high, .title = "too new"});
  report.builds[0].environment = {{"cuda", {"11.8"}}, {"gcc", {"13.2"}}, {"memory", {"8 GiB"}}};
  report.notes = {"ninja was not found"};
  EXPECT_EQ(render_environment(report, Format::text), R"(This machine
  GCC     13.2
  CUDA    11.8
  memory  8 GiB

  note: ninja was not found

error[cuda/gcc]: too new

1 conflict found
)");
  EXPECT_THAT(render_environment(report, Format::markdown), HasSubstr("| GCC | 13.2 |\n"));
}

}  // namespace
}  // namespace buildwhy
