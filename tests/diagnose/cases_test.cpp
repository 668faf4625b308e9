// Small logs with known answers, as they are and in every form.
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "tests/support/case_file.hpp"
#include "tests/support/diagnosis.hpp"
#include "tests/support/forms.hpp"

namespace buildwhy {
namespace {

const std::vector<Case>& cases() {
  static const std::vector<Case> kCases = read_cases("diagnose/cases");
  return kCases;
}

std::vector<Case> clean_cases() {
  std::vector<Case> clean = cases();
  std::erase_if(clean, [](const Case& each) { return each.name.starts_with("wrapped"); });
  return clean;
}

// What no form may change.
std::string gist(const std::string& log) {
  const Report report = diagnose(log);
  std::string text = verdict_of(report);
  if (const Finding* cause = main_cause(report))
    text += " " + cause->rule + " " + cause->title + " " + cause->fingerprint + " x" + std::to_string(cause->count);
  return text;
}

// For text whose characters have at most three bytes.
std::string utf16(std::string_view text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (std::size_t at = 0; at < text.size();) {
    unsigned code = static_cast<unsigned char>(text[at++]);
    const int more = code >= 0xE0 ? 2 : code >= 0xC0 ? 1 : 0;
    if (more > 0) code &= 0x3FU >> more;
    for (int i = 0; i < more; ++i) code = code << 6 | (static_cast<unsigned char>(text[at++]) & 0x3FU);
    bytes += static_cast<char>(big_endian ? code >> 8 : code);
    bytes += static_cast<char>(big_endian ? code : code >> 8);
  }
  return bytes;
}

TEST(Cases, GetTheirAnswers) {
  for (const Case& each : cases()) {
    const Report report = diagnose(each.log);
    std::vector<std::string> answer = {verdict_of(report)};
    if (const Finding* cause = main_cause(report); cause != nullptr && each.expected.size() > 1)
      answer.push_back(cause->category.value_or("none"));
    EXPECT_EQ(answer, each.expected) << each.name;
  }
}

TEST(Cases, GetTheSameAnswerInEveryForm) {
  for (const Case& each : clean_cases()) {
    const std::string clean = gist(each.log);
    for (const Form& form : kForms) EXPECT_EQ(gist(form.apply(each.log)), clean) << each.name << ", as " << form.name;
  }
}

TEST(Cases, GetTheSameAnswerInAnyStackOfForms) {
  std::mt19937 random(2);
  for (const Case& each : clean_cases()) {
    const std::string clean = gist(each.log);
    for (int round = 0; round < 12; ++round) {
      std::string log = each.log;
      std::string names;
      for (int depth = 0; depth < 2 + round % 3; ++depth) {
        const Form& form = kForms[random() % kForms.size()];
        // A line is redrawn, and gh names its job, only once and last.
        if (depth < 1 + round % 3 && (form.before.find('\r') != std::string_view::npos || form.name == "gh run view"))
          continue;
        log = form.apply(log);
        names.append(", then ").append(form.name);
      }
      EXPECT_EQ(gist(log), clean) << each.name << names;
    }
  }
}

TEST(Cases, GetTheSameReportInEveryEncoding) {
  for (const Case& each : cases()) {
    const Report report = diagnose(each.log);
    EXPECT_TRUE(diagnose("\xEF\xBB\xBF" + each.log) == report) << each.name << ", with UTF-8's mark";
    EXPECT_TRUE(diagnose(std::string(600, '\0') + each.log) == report) << each.name << ", after NULs";
    EXPECT_TRUE(diagnose(utf16(replaced(each.log, "\n", "\r\n"), false)) == report) << each.name << ", as UTF-16LE";
    EXPECT_TRUE(diagnose_in_chunks(utf16(each.log, true), 3) == report) << each.name << ", as UTF-16BE";
    EXPECT_TRUE(diagnose(each.log.substr(0, each.log.size() - 1)) == report) << each.name << ", with no last LF";
  }
}

TEST(Cases, GetTheSameReportWithShortcutsOff) {
  for (const Case& each : cases())
    EXPECT_TRUE(diagnose_in_chunks(each.log, 4096, Shortcuts::off) == diagnose(each.log)) << each.name;
}

// Pieces of the cases and of the rules' examples, in any order and form, reach states that no written case does.
std::vector<std::string> all_pieces() {
  std::vector<std::string> pieces;
  for (const Case& each : cases()) pieces.push_back(each.log);
  for (const RuleInfo& rule : built_in_rules().list()) {
    for (const std::string& example : rule.examples) pieces.push_back(example + "\n");
  }
  return pieces;
}

TEST(SplicedLogs, GetTheSameReportOnTwoThreads) {
  const std::vector<std::string> pieces = all_pieces();
  std::mt19937 random(4);
  std::string log;
  while (log.size() < 2'500'000) {
    log += kForms[random() % kForms.size()].apply(pieces[random() % pieces.size()]);
    log += repeated("\n[ 42%] Building C object a.o", random() % 200) + (random() % 10 == 0 ? "\n$ make\n" : "\n");
  }
  Analyzer alone(built_in_rules(), {.second_thread = false});
  alone.feed(log);
  const Report report = alone.finish();
  EXPECT_GT(report.builds.size(), 20U);
  for (const std::size_t chunk : {1000U, 1U << 20}) EXPECT_TRUE(diagnose_in_chunks(log, chunk) == report) << chunk;
}

TEST(SplicedLogs, GetTheSameReportAtAnyChunkSizeAndWithShortcutsOff) {
  const std::vector<std::string> pieces = all_pieces();
  std::mt19937 random(3);
  for (int round = 0; round < 80; ++round) {
    std::string log;
    for (int i = 0; i < 6; ++i) {
      const std::string& piece = pieces[random() % pieces.size()];
      log += i % 3 == 0 ? kForms[random() % kForms.size()].apply(piece) : piece;
    }
    log.resize(log.size() - random() % std::min<std::size_t>(log.size(), 40));
    const Report report = diagnose(log);
    const std::size_t chunk = 1 + random() % (round % 2 == 0 ? 4 : 300);
    ASSERT_TRUE(diagnose_in_chunks(log, chunk) == report) << "in chunks of " << chunk << ":\n" << log;
    ASSERT_TRUE(diagnose_in_chunks(log, log.size(), Shortcuts::off) == report) << "with shortcuts off:\n" << log;
  }
}

}  // namespace
}  // namespace buildwhy
