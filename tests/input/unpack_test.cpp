#include "input/unpack.hpp"

#include <gmock/gmock.h>

#include "input/blocks.hpp"
#include "tests/input/sources.hpp"

namespace buildwhy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Unpacked {
  Members logs;
  std::vector<std::string> member_faults;
  std::string fault;
};

Unpacked unpacked(const std::string& bytes, std::size_t chunk = kBlockBytes, const UnpackLimits& limits = {}) {
  Unpacked result;
  const auto on_log = [&](const std::string& name, ByteSource& text) {
    result.logs.emplace_back(name, "");
    for_each_block(text, ReadAhead::on, [&](std::string_view block) { result.logs.back().second += block; });
  };
  const auto on_fault = [&](const InputError& error) { result.member_faults.emplace_back(error.what()); };
  StringSource source(bytes, chunk);
  try {
    unpack(source, "in", {on_log, on_fault, on_fault}, limits);
  } catch (const InputError& error) {
    result.fault = error.what();
  }
  return result;
}

TEST(Unpack, GivesTheSameTextThroughEveryCompressionAtAnyChunkSize) {
  for (const std::string& text : {std::string(), std::string("x"), numbered_lines(30'000)}) {
    for (const char* filter : {static_cast<const char*>(nullptr), "gzip", "xz", "zstd", "bzip2"}) {
      for (const std::size_t chunk : {std::size_t{1}, std::size_t{509}, kBlockBytes}) {
        const Unpacked result = unpacked(filter != nullptr ? compressed(text, filter) : text, chunk);
        EXPECT_TRUE((result.logs == Members{{"in", text}})) << filter << " in chunks of " << chunk;
        EXPECT_EQ(result.fault, "") << filter << " in chunks of " << chunk;
      }
    }
  }
}

TEST(Unpack, ReadsJoinedStreamsAsOne) {
  for (const char* filter : {"gzip", "xz", "zstd"}) {
    EXPECT_EQ(unpacked(compressed("a\n", filter) + compressed("b\n", filter)).logs, (Members{{"in", "a\nb\n"}}))
        << filter;
  }
}

TEST(Unpack, AcceptsPaddingAfterGzip) {
  EXPECT_EQ(unpacked(compressed("a\n", "gzip") + std::string(600, '\0')).fault, "");
}

TEST(Unpack, NamesMembersAfterTheirArchives) {
  const Members members{{"job/", ""},
                        {"job/1.txt", "a\n"},
                        {"2.gz", compressed("b\n", "gzip")},
                        {"more.zip", pack({{"3.txt", "c\n"}}, "zip")}};
  const Members expected{{"in/job/1.txt", "a\n"}, {"in/2.gz", "b\n"}, {"in/more.zip/3.txt", "c\n"}};
  for (const std::size_t chunk : {std::size_t{1}, kBlockBytes}) {
    EXPECT_EQ(unpacked(pack(members, "zip"), chunk).logs, expected);
    EXPECT_EQ(unpacked(pack(members, "gnutar", "gzip"), chunk).logs, expected);
    EXPECT_EQ(unpacked(pack(members, "pax", "zstd"), chunk).logs, expected);
  }
}

TEST(Unpack, YieldsTheStartOfWhatIsCutOff) {
  const std::string text = numbered_lines(100'000);
  for (const std::string& whole : {compressed(text, "gzip"), compressed(text, "xz"), compressed(text, "zstd"),
                                   pack({{"a", text}}, "zip"), pack({{"a", text}}, "ustar", "gzip")}) {
    const Unpacked result = unpacked(whole.substr(0, whole.size() * 3 / 4));
    EXPECT_THAT(result.fault, HasSubstr("cut off or damaged"));
    ASSERT_EQ(result.logs.size(), 1U);
    EXPECT_GT(result.logs[0].second.size(), text.size() / 10);
    EXPECT_TRUE(text.starts_with(result.logs[0].second));
  }
}

TEST(Unpack, ChecksTheChecksumAfterTheEndOfATar) {
  std::string bytes = pack({{"a", "a\n"}}, "ustar", "gzip");
  bytes[bytes.size() - 6] ^= 1;
  const Unpacked result = unpacked(bytes);
  EXPECT_EQ(result.logs, (Members{{"in/a", "a\n"}}));
  EXPECT_THAT(result.fault, HasSubstr("in is cut off or damaged"));
}

TEST(Unpack, GoesOnAfterADamagedOrBinaryMember) {
  const std::string cut = compressed("lost\n", "gzip").substr(0, 10);
  const Unpacked result = unpacked(pack({{"a.gz", cut}, {"b.png", "\x89PNG\r\n"}, {"c", "c\n"}}, "zip"));
  EXPECT_EQ(result.logs, (Members{{"in/c", "c\n"}}));
  EXPECT_THAT(result.member_faults, ElementsAre(HasSubstr("in/a.gz is cut off"), "in/b.png is an image, not a log"));
  EXPECT_EQ(result.fault, "");
}

TEST(Unpack, RefusesAnArchiveWithNoLog) { EXPECT_EQ(unpacked(pack({}, "zip")).fault, "in holds no log"); }

TEST(Unpack, StopsAtTheMemberLimit) {
  const std::string three = pack({{"a", "a"}, {"b", "b"}, {"c", "c"}}, "zip");
  EXPECT_EQ(unpacked(three, kBlockBytes, {.members = 3}).fault, "");
  EXPECT_EQ(unpacked(three, kBlockBytes, {.members = 2}).fault, "in is past the limit of 2 archive members");
}

TEST(Unpack, CountsDecompressedBytesOnceOverAllMembers) {
  const std::string text(400'000, 'x');
  const UnpackLimits limits{.bytes = 1'000'000};
  EXPECT_EQ(unpacked(pack({{"a", text}, {"b", text}}, "ustar", "gzip"), kBlockBytes, limits).fault, "");
  const std::string small = compressed(text, "zstd");
  EXPECT_THAT(unpacked(pack({{"a", small}, {"b", small}, {"c", small}}, "zip"), kBlockBytes, limits).fault,
              HasSubstr("GiB decompressed"));
}

TEST(Unpack, RefusesADeclaredSizeWithoutReadingIt) {
  const Unpacked result = unpacked(pack({{"a", std::string(2000, 'x')}}, "ustar"), kBlockBytes, {.bytes = 1000});
  EXPECT_THAT(result.logs, IsEmpty());
  EXPECT_THAT(result.fault, HasSubstr("past the limit"));
}

TEST(Unpack, StopsAtEndlessNesting) {
  std::string bytes = "a\n";
  for (int i = 0; i < 9; ++i) bytes = compressed(bytes, "gzip");
  EXPECT_EQ(unpacked(bytes).fault, "in is past the limit of 8 nested archives");
}

TEST(Unpack, SurvivesDamageAnywhere) {
  const std::string whole = pack({{"a", numbered_lines(20)}, {"b.xz", compressed("b\n", "xz")}}, "zip");
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string bytes = whole;
    bytes[i] = static_cast<char>(~bytes[i]);
    const Unpacked result = unpacked(bytes);
    EXPECT_FALSE(result.logs.empty() && result.fault.empty()) << "byte " << i;
  }
}

}  // namespace
}  // namespace buildwhy
