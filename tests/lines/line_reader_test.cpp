#include "lines/line_reader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/forms.hpp"

namespace buildwhy {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

struct Unprepared {
  using Item = Line;
  void operator()(Line&) const {}
};

struct Recorder {
  void take(const Line& line) {
    lines.push_back(line);
    lines.back().text = {};
    texts.push_back(std::to_string(line.number) + ":" + std::string(line.text));
  }

  std::vector<Line> lines;
  std::vector<std::string> texts;  // NUMBER:TEXT
  std::uint64_t count = 0;
};

Recorder read(std::string_view log, std::size_t chunk = 65536, bool threaded = false) {
  Recorder recorder;
  SecondThread second_thread(threaded);
  LineReader reader(Unprepared(), recorder, second_thread);
  for (std::size_t at = 0; at < log.size(); at += chunk) reader.feed(log.substr(at, chunk));
  reader.finish();
  EXPECT_EQ(second_thread.running(), threaded);
  second_thread.stop();
  recorder.count = reader.line_count();
  return recorder;
}

TEST(LineReader, CountsLinesAsGrepDoes) {
  for (const auto& [log, count] : std::vector<std::pair<std::string, std::uint64_t>>{
           {"", 0}, {"\n", 1}, {"a", 1}, {"a\n", 1}, {"a\nb", 2}, {"a\r\nb\r\n", 2}, {"a\rb\r", 1}, {"\n\n\n", 3}}) {
    EXPECT_EQ(read(log).count, count) << log;
  }
}

TEST(LineReader, ReadsBothSidesOfALoneCarriageReturn) {
  EXPECT_THAT(read("Building 82/83\rerror: no\r\r\n\r\nend").texts,
              ElementsAre("1:Building 82/83", "1:error: no", "2:", "3:end"));
}

TEST(LineReader, TakesOffEveryForm) {
  for (const Form& form : kForms) {
    EXPECT_EQ(read(form.apply("one\na.c:1:2: error: no\n")).texts.back(), "2:a.c:1:2: error: no") << form.name;
  }
}

TEST(LineReader, CleansALine) {
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"\x1b[01m\x1b[Ka.c:1:4:\x1b[m\x1b[K \x1b[01;31m\x1b[Kerror: \x1b[m\x1b[Kno", "a.c:1:4: error: no"},
      {"^[[01m^[[Ka.c:1:4:^[[m^[[K ^[[01;31m^[[Kerror: ^[[m^[[Kno", "a.c:1:4: error: no"},
      {"[\x1b]8;;https://example.org\a-Wall\x1b]8;;\a]", "[-Wall]"},
      {"a.c:1: err\x1b_bk;dt=12\aor: no", "a.c:1: error: no"},
      {"\x1b(B\x1b[mplain\x1b[?25h", "plain"},
      {"cut off\x1b[01;", "cut off"},
      {"\0\0\0a.c:1: \0error"s, "a.c:1: error"},
      {"\xEF\xBB\xBF"
       "2026-03-04T10:11:12.1234567Z text",
       "text"},
      {"2026-03-04T10:11:12.1234567Z #9 12.34   > 3>text", "text"},
      {"2026-03-04T10:11:12.123456Z 01E+text", "text"},
      {"[1.005867] (demo) StdoutLine: {'line': b'running egg_info\\n'}", "running egg_info"},
      {"  = note: a.o: In function `f':", "a.o: In function `f':"},
      {"-->ModuleNotFoundError: No module", "ModuleNotFoundError: No module"},
      {"| -- Detecting CXX compiler ABI info - failed", "-- Detecting CXX compiler ABI info - failed"},
      {"```console", ""},
      {"Nie mo\xBFna otworzy\xE6", "Nie mo\xBFna otworzy\xE6"},
  };
  for (const auto& [raw, clean] : rows) EXPECT_THAT(read(raw + "\n").texts, ElementsAre("1:" + clean));
}

TEST(LineReader, LeavesWhatOnlyLooksLikeAPrefix) {
  for (const std::string text :
       {"[43/200] Building a.o", "[ 45%] Built target a", "1 error generated.", "#include <a.h>", "#error no",
        "3rdparty/a.c:1:2: error: no", "2026-03-04-fix.patch: failed", ">>> referenced by a.c", "--> src/main.rs:2:5",
        "E: Unable to locate package", "12 | int a;", "std::vector<int> a;"}) {
    EXPECT_THAT(read(text).texts, ElementsAre("1:" + text));
  }
}

TEST(LineReader, KeepsWhatThePrefixSaid) {
  const std::vector<Line> lines = read("#7 0.5   a b\n#8 0.6 c\n#7 0.7 d\n##[error]e\n##[warning]f\n").lines;
  ASSERT_EQ(lines.size(), 5U);
  EXPECT_EQ(lines[0].stream, lines[2].stream);
  EXPECT_NE(lines[0].stream, lines[1].stream);
  EXPECT_EQ(lines[3].stream, 0U);
  EXPECT_EQ(lines[0].indent, lines[2].indent + 2);
  EXPECT_EQ(lines[3].mark, Mark::error);
  EXPECT_EQ(lines[4].mark, Mark::warning);
}

TEST(LineReader, KeepsBothEndsOfAnOverlongLine) {
  std::string line = "start";
  for (int i = 0; line.size() < 5 * kMaxLineBytes; ++i) line += " " + std::to_string(i);
  const std::size_t half = kMaxLineBytes / 2;
  const std::string kept = "1:" + line.substr(0, half) + line.substr(line.size() - half);
  for (const std::size_t chunk : {1U, 1000U, 32768U, 32769U, 65536U, 1000000U}) {
    EXPECT_TRUE(read(line + "\nnext\n", chunk).texts == std::vector({kept, "2:next"s})) << chunk;
  }
}

TEST(LineReader, RejoinsWhatPowerShellWrapped) {
  const Recorder recorder = read(
      "pip :   error: subproc\n"
      "ess-exited-with-error\n"
      "At line:1 char:1\n"
      "+ pip install demo\n"
      "+ ~~~~~~~~~~~~~~~~\n"
      "    + CategoryInfo    \n"
      "    + FullyQualifiedE \n"
      "   rrorId : NativeCo  \n"
      "  mmandError\n"
      "C:\\demo\\src\\a_long_nam\n"
      "e.cpp(3): error \n"
      "C2065: 'n': no\n");
  EXPECT_THAT(recorder.texts, ElementsAre("1:error: subprocess-exited-with-error",
                                          "11:C:\\demo\\src\\a_long_name.cpp(3): error C2065: 'n': no"));
}

TEST(LineReader, LeavesATableOfNamesAndValues) {
  EXPECT_THAT(read("Compiler : gcc\nVersion : 12\n").texts, ElementsAre("1:Compiler : gcc", "2:Version : 12"));
}

std::string random_text(std::mt19937& random, int size) {
  const std::vector<std::string> parts = {"\n", "\r", "\r\n", "\x1b[1m", "\x1b",   "\0"s,
                                          "\t", " ",  "word", "> ",      "#3 1.5 "};
  std::string text;
  for (int i = 0; i < size; ++i) text += parts[random() % parts.size()];
  return text;
}

TEST(LineReader, GivesTheSameLinesOnTwoThreads) {
  std::mt19937 random(2);
  std::string log;
  for (int round = 0; round < 24; ++round) log += random_text(random, 20'000) + std::string(random() % 90'000, 'x');
  const Recorder alone = read(log);
  for (const std::size_t chunk : {100U, 4097U, 1U << 20}) {
    const Recorder threaded = read(log, chunk, true);
    EXPECT_TRUE(threaded.texts == alone.texts) << chunk;
    EXPECT_EQ(threaded.count, alone.count);
  }
}

TEST(LineReader, GivesTheSameLinesAtAnyChunkSize) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string log = random_text(random, 20);
    const std::size_t chunk = 1 + random() % 9;
    ASSERT_EQ(read(log, chunk).texts, read(log).texts) << chunk << " " << testing::PrintToString(log);
  }
}

}  // namespace
}  // namespace buildwhy
