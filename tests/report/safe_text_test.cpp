#include "report/safe_text.hpp"

#include <gtest/gtest.h>

#include "report/abridge.hpp"
#include "report/markdown_text.hpp"

namespace buildwhy {
namespace {

TEST(SafeText, RemovesWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("a\x1b[31mb\x1b]0;title\ac\x1b]8;;url\x1b\\d\x1b(Be\r\b\x7f\x1b"), "abcde");
  EXPECT_EQ(printable("a\u009b2J\u202eb\u2028\tc\n"), "a2Jb c ");
  EXPECT_EQ(printable("caf\xe9 \xed\xa0\x80 ‘x’").substr(0, 7), "caf\ufffd ");
  EXPECT_EQ(without_escapes("a\x1b]no end\nb\x1b[\nc"), "ano end\nb\nc");
}

TEST(SafeText, BreaksUpCiCommands) {
  EXPECT_EQ(defuse("  ::error::x\n\u00a0::warning::y\nstd::vector"),
            "  \\::error::x\n\u00a0\\::warning::y\nstd::vector");
  EXPECT_EQ(defuse("a ###[error] ##VSO[task.complete] a##b"), "a ##\\#[error] #\\#VSO[task.complete] a##b");
}

TEST(SafeText, CutsByColumnsAndBytesBetweenCharacters) {
  EXPECT_EQ(safe_line("错误错误错误", 8), "错误...");
  EXPECT_EQ(safe_line("short", 8), "short");
  EXPECT_EQ(safe_line("long", 2), "..");
  EXPECT_EQ(cut_to_bytes("错误错误", 8), "错...");
}

TEST(Abridge, ShortensOnlyAsFarAsNeeded) {
  const std::string text =
      "/opt/tools/lib/python3.11/site-packages/pkg/include/a.h:3:1: no f(std::map<int, std::vector<std::string, "
      "alloc>>)";
  EXPECT_EQ(abridge(text, 200), text);
  EXPECT_EQ(abridge(text, 80), ".../include/a.h:3:1: no f(std::map<int, std::vector<std::string, alloc>>)");
  EXPECT_EQ(abridge(text, 60), ".../include/a.h:3:1: no f(std::map<int, std::vector<...>>)");
  EXPECT_EQ(abridge(text, 45), ".../include/a.h:3:1: no f(std::map<...>)");
}

TEST(Abridge, KnowsWindowsPathsFlagsAndUrls) {
  EXPECT_EQ(abridge(R"(C:\Program Files (x86)\Some Vendor Toolkit\v12\include\a.h(3): error C2065: x)", 60),
            R"(...\include\a.h(3): error C2065: x)");
  EXPECT_EQ(abridge("-I/opt/tools/lib/python3.11/site-packages/pkg/include https://example.com/a/b/c/d/e/f/g.zip", 60),
            "-I.../pkg/include https://example.com/a/b/c/d/e/f/g.zip");
  EXPECT_EQ(abridge("in 'f(T) [with T = std::array<int[3], 1000000>; U = long]' here", 40),
            "in 'f(T) [with ...]' here");
}

TEST(Abridge, KeepsTheLinesAroundTheMessage) {
  std::vector<ExcerptLine> lines;
  for (std::uint64_t i = 1; i <= 20; ++i) lines.push_back({i, i == 11 ? "" : "text"});
  const auto numbers = [&](std::uint64_t message, std::size_t count) {
    std::vector<std::uint64_t> kept;
    for (const ExcerptLine& line : abridge(lines, message, {.lines = count})) kept.push_back(line.log_line);
    return kept;
  };
  EXPECT_EQ(numbers(10, 4), (std::vector<std::uint64_t>{10, 12, 13, 14}));
  EXPECT_EQ(numbers(19, 4), (std::vector<std::uint64_t>{18, 19, 20}));
  EXPECT_EQ(numbers(20, 4), (std::vector<std::uint64_t>{18, 19, 20}));
  EXPECT_EQ(numbers(10, 1), (std::vector<std::uint64_t>{10}));
}

TEST(Abridge, PutsACaretBackUnderItsColumnOrDropsIt) {
  EXPECT_EQ(with_carets_aligned({{1, "27 | int a;"}, {2, "|     ^"}, {3, "int b;"}, {4, "^~~"}, {5, "| quoted"}}),
            (std::vector<ExcerptLine>{{1, "27 | int a;"}, {2, "   |     ^"}, {3, "int b;"}, {5, "| quoted"}}));
}

TEST(MarkdownText, PutsWhatGitHubWouldLinkInCode) {
  EXPECT_EQ(markdown_inline("ask @bob about #12 at https://example.com"),
            "ask `@bob` about `#12` at `https://example.com`");
  EXPECT_EQ(markdown_inline("<b>*x*</b> `a<b>` `"), R"(\<b\>\*x\*\</b\> `a<b>` \`)");
  EXPECT_EQ(markdown_inline("`a`@bob``"), "`a@bob`");
  EXPECT_EQ(markdown_fence("a ```` b", "text"), "`````text\na ```` b\n`````\n");
}

}  // namespace
}  // namespace buildwhy
