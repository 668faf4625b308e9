#include "input/content_kind.hpp"

#include "tests/input/sources.hpp"

namespace buildwhy {
namespace {

using namespace std::string_literals;

TEST(ContentKind, TakesOddLogsForText) {
  for (const std::string& log :
       {std::string(5000, '\0') + "make: *** Error 1\n",
        "Fehler: \xdc"
        "berlauf in \xe4\xf6\xfc\n"s,
        "\xff\xfe\x1e\x04\x1e\x04\x1e\x04\x1e\x04\x1e\x04\x1e\x04\x1e\x04\x1e\x04"s,
        "\x1b[1m\x1b[31m\a\b\b\b\b\b\b\b\b\b\r\x1b[K\x1b[K\x1b[K\x1b[K\x1b[K\x1b[K\n"s, "MZ-80 emulator build\n"s,
        "PKG_CONFIG_PATH is unset\n"s, "#mtree\n"s, std::string(257, ' ') + "ustar archive\n"}) {
    EXPECT_EQ(identify(log).kind, ContentKind::text) << log;
  }
}

TEST(ContentKind, NamesBinaryFiles) {
  EXPECT_EQ(identify("\177ELF\2\1\1").description, "a program or library");
  EXPECT_EQ(identify("\x89PNG\r\n").description, "an image");
  EXPECT_EQ(identify(random_bytes(kHeadBytes)).description, "a binary file");
}

TEST(ContentKind, DoesNotWaitForMoreAfterALineOfText) {
  EXPECT_TRUE(is_enough_to_identify("[1/9] Building a.o\n"));
  EXPECT_FALSE(is_enough_to_identify("logs/first-job.txt"));
  EXPECT_FALSE(is_enough_to_identify("logs/first-job.txt\0\0\n"s));
}

}  // namespace
}  // namespace buildwhy
