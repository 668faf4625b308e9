// What a finding holds, and how repeats, the exit status and long logs change it.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/diagnosis.hpp"

namespace buildwhy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kError = "a.c:1:1: error: unknown type name 'frob'\n";
const std::string kCascade = "make: *** [Makefile:4: all] Error 1\n";

Finding first_finding(const std::string& log) { return diagnose(log).builds.at(0).findings.at(0); }

std::string advice_of(const Finding& finding) {
  std::string text = finding.why;
  for (const Fix& fix : finding.fixes) text += " " + fix.text + " " + fix.command.value_or("");
  return text;
}

std::string verdict_with_status(const std::string& log, int status) {
  return verdict_of(diagnose(log, built_in_rules(), {.exit_status = status}));
}

TEST(Merging, JoinsAHeadersErrorAcrossTheFilesThatIncludeIt) {
  std::string log;
  for (const char* unit : {"a.cpp", "b.cpp", "c.cpp"}) {
    log += fmt::format("In file included from {}:1:\n/demo/util.h:7:3: error: 'frob' does not name a type\n", unit);
    log += fmt::format("make: *** [Makefile:4: {}.o] Error 1\n", unit);
  }
  EXPECT_EQ(verdict_of(diagnose(log)), "failed 2");
  EXPECT_EQ(first_finding(log).count, 3U);
  EXPECT_THAT(first_finding(log).units, ElementsAre("a.cpp", "b.cpp", "c.cpp"));
}

TEST(Merging, JoinsTheInstantiationsOfATemplate) {
  const Finding finding = first_finding(
      "a.h:7:3: error: no member named 'x' in 'Box<int>'\na.h:7:3: error: no member named 'x' in 'Box<float>'\n");
  EXPECT_EQ(finding.count, 2U);
}

TEST(Merging, JoinsTheErrorsOfOneMissingHeader) {
  std::string log;
  for (int i = 0; i < 200; ++i)
    log += fmt::format("f{0}.c:3:10: fatal error: zlib.h: No such file or directory\nmake: *** [f{0}.o] Error 1\n", i);
  EXPECT_EQ(verdict_of(diagnose(log)), "failed 1");
  EXPECT_EQ(first_finding(log).count, 200U);
}

TEST(Merging, KeepsWarningsApartByPlace) {
  const std::string warning = ": warning: unused variable 'n' [-Wunused-variable]\n";
  const Build build = diagnose(repeated("a.h:2:7" + warning + "a.h:9:7" + warning, 8)).builds.at(0);
  ASSERT_EQ(build.findings.size(), 2U);
  EXPECT_EQ(build.findings[1].log_line, 2U);
  EXPECT_EQ(build.findings[1].count, 8U);
  EXPECT_EQ(build.warning_count, 16U);
  EXPECT_EQ(build.warning_kinds, 1U);
}

TEST(Findings, ComeInTheOrderOfTheirRoles) {
  std::vector<std::pair<Role, std::uint64_t>> found;
  const Report report = diagnose("a.c:2:7: warning: odd\n" + kError + kCascade);
  for (const Finding& finding : report.builds.at(0).findings) found.emplace_back(finding.role, finding.log_line);
  EXPECT_EQ(found, decltype(found)({{Role::root_cause, 2}, {Role::consequence, 3}, {Role::warning, 1}}));
}

TEST(Findings, InventNoAdviceForAnUnknownError) {
  const Finding finding = first_finding("src/a.cpp:3:9: error: the frobnicator is upside down\n");
  EXPECT_EQ(finding.confidence, Confidence::low);
  EXPECT_EQ(finding.message, "the frobnicator is upside down");
  EXPECT_EQ(finding.location, Location({"src/a.cpp", 3, 9}));
  EXPECT_TRUE(finding.fixes.empty());
}

TEST(Findings, NameTheUsersLineBehindALibrarysError) {
  const std::string header = "/usr/include/c++/12/bits/stl_algo.h";
  const std::vector<std::pair<std::string, Location>> rows = {
      {"In file included from t.cpp:1:\nt.cpp:3:40:   required from here\n" + header + ":9:5: error: no\n",
       {"t.cpp", 3, 40}},
      {"In file included from t.cpp:1:\n" + header + ":9:5: error: no\nt.cpp:3:36: note: in instantiation of 'f'\n",
       {"t.cpp", 3, 36}},
      {"In file included from own.h:2,\n                 from t.cpp:1:\n" + header + ":9:5: error: no\n", {"own.h", 2}},
      {header + "(9): error: no\n          detected during instantiation of \"f\" at line 12 of k.cu\n", {"k.cu", 12}},
      {"Traceback (most recent call last):\n  File \"setup.py\", line 4, in <module>\n    f()\n"
       "  File \"/env/site-packages/lib.py\", line 9, in f\n    g()\nValueError: no\n",
       {"setup.py", 4}},
  };
  for (const auto& [log, place] : rows) EXPECT_TRUE(first_finding(log).user_location == place) << log;
}

TEST(Findings, SayHowToGetTheRestOfAPartialLog) {
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"", "2>&1"},
      {kCascade, "2>&1"},
      {"[43/200] Building CXX object b.o\n", "OOM"},
      {"  Building wheel for demo (setup.py): started\n", "-v"},
      {"#8 1.5 [output clipped, log limit 2MiB reached]\n#8 1.6 " + kCascade, "BUILDKIT_STEP_LOG_MAX_SIZE"},
  };
  for (const auto& [log, advice] : rows) EXPECT_THAT(advice_of(first_finding(log)), HasSubstr(advice)) << log;
}

TEST(Builds, CoverTheirOwnLinesAndTheLogFailsIfOneDoes) {
  const Report report = diagnose("$ make all\n" + kError + kCascade + "$ make app\ncc -o app a.c\n");
  ASSERT_EQ(report.builds.size(), 2U);
  EXPECT_EQ(report.outcome, Outcome::failed);
  EXPECT_EQ(report.builds[0].last_line, 3U);
  EXPECT_EQ(report.builds[1].first_line, 4U);
  EXPECT_EQ(report.builds[1].last_line, 5U);
  EXPECT_EQ(report.builds[1].command, "make app");
}

TEST(Builds, TakeVersionsFromTheLogBeforeThoseProbed) {
  const Report report = diagnose("\n-- The CXX compiler identification is GNU 13.2.0\n" + kError, built_in_rules(),
                                 {.probed = {{"gcc", {"9.4.0"}}, {"cmake", {"3.28.1"}}}});
  EXPECT_EQ(report.builds.at(0).environment.at("gcc"), Fact({"13.2.0", 2}));
  EXPECT_EQ(report.builds.at(0).environment.at("cmake"), Fact({"3.28.1", 0}));
}

TEST(Builds, BlameNoPackageThatAnInstallerGotPast) {
  const Report report = diagnose(
      "Downloading frob-1.0.tar.gz (3 kB)\nBuilding wheel for frob (setup.py): finished with status 'error'\n"
      "ERROR: Failed building wheel for frob\nSuccessfully installed frob-1.0\n"
      "a.cpp:3:1: error: 'widget' was not declared in this scope\n");
  EXPECT_EQ(main_cause(report)->rule, "source/unknown-name");
}

TEST(ExitStatus, DecidesTheOutcome) {
  EXPECT_EQ(verdict_with_status(kError + kCascade, 0), "no_failure");
  EXPECT_EQ(verdict_with_status("[43/200] Building a.o\n", 0), "no_failure");
  EXPECT_EQ(verdict_with_status("", 0), "no_failure");
  EXPECT_EQ(verdict_with_status(kError, 2), "failed 1");
  EXPECT_EQ(verdict_with_status("[100%] Built target app\n", 2), "failed unseen");
  EXPECT_EQ(verdict_with_status("", 1), "failed unseen");
}

TEST(ExitStatus, OfAKillIsRetryable) {
  const Report report = diagnose("[43/200] Building a.o\n", built_in_rules(), {.exit_status = 137});
  EXPECT_EQ(report.builds.at(0).findings.at(0).category, "resources");
  EXPECT_TRUE(report.builds.at(0).findings.at(0).retryable);
}

TEST(LongLogs, KeepAFailureThatThousandsOfLinesFollow) {
  for (const char* filler : {"[2/9] Building C object b.o\n", "Note: including file: C:\\a.h\n", "plain words\n"}) {
    const std::string log = "FAILED: a.o\ncc -c a.c\n" + kError + repeated(filler, 4900) + "ninja: build stopped.\n";
    EXPECT_EQ(verdict_of(diagnose(log)), "failed 3") << filler;
  }
}

TEST(LongLogs, FindTheErrorAfterALongCommand) {
  EXPECT_EQ(verdict_of(diagnose("c++ -o app" + repeated(" error.o", 9000) + "\n" + kError)), "failed 2");
}

TEST(Encodings, LetAWindowsCodePageThrough) {
  const Finding finding = first_finding("a.cpp(1): fatal error C1083: Nie mo\xBFna otworzy\xE6: 'zlib.h': No such\n");
  EXPECT_EQ(finding.category, "missing-dependency");
  EXPECT_THAT(finding.title, HasSubstr("zlib.h"));
}

TEST(Fingerprints, AreTheSameOnAnotherMachine) {
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"/home/al/demo/a.c:1:1: error: unknown type name ‘frob’",
       "cc -c a.c\n/tmp/pip-build-x1y2/a.c:40:9: error: unknown type name 'frob'"},
      {"C:\\al\\a.cpp(3): error C2065: 'n': undeclared [C:\\al\\a.vcxproj]",
       "2>D:\\bo\\x\\a.cpp(3,5): error C2065: 'n': undeclared [D:\\bo\\x\\a.vcxproj]"},
      {"/tmp/ccAb12Cd.s:12: Error: no such instruction: `frob'",
       "/tmp/ccZy98Xw.s:14: Error: no such instruction: `frob'"},
      {"a.c:(.text+0x5): undefined reference to `frob'",
       "/usr/bin/ld: a.c:(.text+0x1f): undefined reference to `frob'"},
      {"frob: error: cannot map /home/al/x.bin at 0x7f12 in process 41234",
       "frob: error: cannot map /srv/bo/y/x.bin at 0x55aa in process 987654"},
      {"ptxas /tmp/tmpxft_00001a2b_00000000-6_k.ptx, line 31; error   : Unknown modifier '.frob'",
       "ptxas /tmp/tmpxft_00003c4d_00000000-7_k.ptx, line 35; error   : Unknown modifier '.frob'"},
  };
  for (const auto& [here, there] : rows)
    EXPECT_EQ(first_finding(here).fingerprint, first_finding(there).fingerprint) << here;
}

TEST(Fingerprints, DifferForDifferentProblems) {
  std::set<std::string> seen;
  for (const char* log :
       {"a.c:1:1: fatal error: zlib.h: No such file or directory",
        "a.c:1:1: fatal error: png.h: No such file or directory",
        "a.c:1:1: fatal error: openssl/types.h: No such file or directory",
        "a.c:1:1: fatal error: rpc/types.h: No such file or directory", "a.c:1:1: error: unknown type name 'frob'",
        "b.c:1:1: error: unknown type name 'frob'", "nvcc fatal : Unsupported gpu architecture 'compute_35'",
        "nvcc fatal : Unsupported gpu architecture 'compute_120'"}) {
    EXPECT_TRUE(seen.insert(first_finding(log).fingerprint).second) << log;
  }
}

TEST(LiveProgress, ShowsTheStepAndTheFirstError) {
  Analyzer analyzer(built_in_rules());
  analyzer.feed("[43/200] Building a.o\n");
  EXPECT_EQ(analyzer.progress().step, "[43/200]");
  EXPECT_EQ(analyzer.progress().first_error, "");
  analyzer.feed(kError);
  EXPECT_EQ(analyzer.progress().lines, 2U);
  EXPECT_EQ(analyzer.progress().first_error + "\n", kError);
}

TEST(LiveProgress, CoversWhatTheSecondThreadHolds) {
  Analyzer analyzer(built_in_rules());
  analyzer.feed(repeated("[43/200] Building a.o\n", 100'000) + kError);
  EXPECT_EQ(analyzer.progress().lines, 100'001U);
  EXPECT_EQ(analyzer.progress().first_error + "\n", kError);
}

TEST(Analyzer, MayBeMovedOrDroppedWhileItsSecondThreadWorks) {
  const std::string builds = repeated("$ make\n" + repeated("[43/200] Building a.o\n", 5000) + kError, 10);
  Analyzer dropped(built_in_rules());
  dropped.feed(builds);
  Analyzer moved(built_in_rules());
  moved.feed(builds);
  dropped = std::move(moved);
  EXPECT_EQ(dropped.finish().builds.size(), 10U);
}

}  // namespace
}  // namespace buildwhy
