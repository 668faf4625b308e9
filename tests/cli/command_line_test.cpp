#include "cli/command_line.hpp"

#include <gmock/gmock.h>

#include "cli/shell.hpp"

namespace buildwhy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(CommandLine, AnOptionTakesOneValueEachTime) {
  const CommandLine line = parse_command_line({"--ignore", "a/b", "x.log", "--ignore=c/d", "--rules", "r", "y.log"});
  EXPECT_EQ(line.error, "");
  EXPECT_THAT(line.common.project.ignored_rules, ElementsAre("a/b", "c/d"));
  EXPECT_THAT(line.common.project.rule_paths, ElementsAre("r"));
  EXPECT_THAT(line.diagnose.logs, ElementsAre("x.log", "y.log"));
}

TEST(CommandLine, AnOutputsPathMayHoldAnEqualsSign) {
  const CommandLine line = parse_command_line({"--output", "sarif=a=b"});
  ASSERT_EQ(line.common.output.extra.size(), 1U);
  EXPECT_EQ(line.common.output.extra[0].format, Format::sarif);
  EXPECT_EQ(line.common.output.extra[0].path, "a=b");
}

TEST(CommandLine, LeavesTheBuildsWordsAlone) {
  const CommandLine line = parse_command_line({"run", "--all", "--", "sh", "--help", "[a,b]", "", "--", "env"});
  EXPECT_EQ(line.command, Command::run);
  EXPECT_TRUE(line.common.output.all);
  EXPECT_THAT(line.operands, ElementsAre("sh", "--help", "[a,b]", "", "--", "env"));
}

TEST(CommandLine, RunNeedsNoDashes) {
  EXPECT_THAT(parse_command_line({"run", "cmake", "--build", ".", "-v", "--", "-j4"}).operands,
              ElementsAre("cmake", "--build", ".", "-v", "--", "-j4"));
}

TEST(CommandLine, DashesLetALogHaveACommandsName) {
  const CommandLine line = parse_command_line({"--", "run", "-x"});
  EXPECT_EQ(line.command, Command::diagnose);
  EXPECT_THAT(line.diagnose.logs, ElementsAre("run", "-x"));
}

TEST(CommandLine, NamesWhatIsWrong) {
  EXPECT_THAT(parse_command_line({"--format", "yaml"}).error, HasSubstr("`yaml` is not one of text|json"));
  EXPECT_THAT(parse_command_line({"--output", "json"}).error, HasSubstr("FORMAT=PATH"));
  EXPECT_THAT(parse_command_line({"run"}).error, HasSubstr("name the build's command"));
  EXPECT_THAT(parse_command_line({"run", "--bogus", "--", "make"}).error, HasSubstr("--bogus"));
  EXPECT_THAT(parse_command_line({"a.log", "env"}).error, HasSubstr("a.log"));
  EXPECT_THAT(parse_command_line({"explain"}).error, HasSubstr("RULE"));
}

TEST(CommandLine, StillKnowsHowToDrainAfterAnError) {
  for (const char* wrong : {"--bogus", "--format=yaml", "--rules"}) {
    const CommandLine line = parse_command_line({"--tee", "--no-save", "a.log", wrong});
    EXPECT_NE(line.error, "");
    EXPECT_TRUE(line.diagnose.tee);
    EXPECT_FALSE(line.common.save);
    EXPECT_THAT(line.diagnose.logs, ElementsAre("a.log"));
  }
}

TEST(ShellCommand, QuotesOnlyWhatNeedsIt) {
  EXPECT_EQ(shell_command({"make", "-j4", "CC=gcc", "a b", "it's", "", "$x"}),
            R"(make -j4 CC=gcc 'a b' 'it'\''s' '' '$x')");
}

}  // namespace
}  // namespace buildwhy
