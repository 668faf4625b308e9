#include "input/saved_log.hpp"

#include <gmock/gmock.h>

#include "tests/input/sources.hpp"

namespace buildwhy {
namespace {

using testing::HasSubstr;

constexpr SaveLimits kSmall{.logs = 3, .bytes = 1000, .end_bytes = 300};

class SavedLogTest : public FolderTest {
 protected:
  // Returns what is in the file.
  std::string save(std::string_view text, std::size_t chunk) {
    SavedLog log(folder_, kSmall);
    for (std::size_t i = 0; i < text.size(); i += chunk) log.append(text.substr(i, chunk));
    log.finish();
    return read_small_file(last_saved_log(folder_).value(), 1);
  }
};

TEST_F(SavedLogTest, KeepsAllOfALogThatFits) {
  const std::string text = numbered_lines(100).substr(0, 900);
  EXPECT_EQ(save(text, 7), text);
}

TEST_F(SavedLogTest, KeepsTheStartAndTheEndOfALongerOne) {
  const std::string text = numbered_lines(1000);
  const std::string gap = "\n[buildwhy left out " + std::to_string(text.size() - 900) + " bytes here]\n";
  for (const std::size_t chunk : {1, 299, 300, 100'000}) {
    EXPECT_EQ(save(text, chunk), text.substr(0, 600) + gap + text.substr(text.size() - 300));
  }
}

TEST_F(SavedLogTest, RemovesTheOldest) {
  for (const char* text : {"a", "b", "c", "d", "e"}) EXPECT_EQ(save(text, 1), text);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_), {}), 3);
}

TEST_F(SavedLogTest, MakesNoFileForNoBytes) {
  SavedLog log(folder_);
  log.finish();
  EXPECT_EQ(log.note(), "");
  EXPECT_FALSE(last_saved_log(folder_));
}

TEST(SavedLog, TellsOfAFailureInsteadOfThrowing) {
  SavedLog log("/dev/null/cache");
  log.append("text");
  log.finish();
  EXPECT_THAT(log.note(), HasSubstr("could not be saved"));
}

}  // namespace
}  // namespace buildwhy
