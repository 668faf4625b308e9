#include "input/blocks.hpp"

#include <stdexcept>

#include "tests/input/sources.hpp"

namespace buildwhy {
namespace {

const std::string& large_text() {
  static const std::string text = numbered_lines(400'000);
  return text;
}

TEST(Blocks, KeepTheirOrderWithAndWithoutReadingAhead) {
  for (const ReadAhead read_ahead : {ReadAhead::on, ReadAhead::off}) {
    StringSource source(large_text(), 3001);
    std::string seen;
    for_each_block(source, read_ahead, [&](std::string_view block) { seen += block; });
    EXPECT_TRUE(seen == large_text());
  }
}

TEST(Blocks, AllComeBeforeTheSourcesFault) {
  StringSource source(large_text(), kBlockBytes, "damaged");
  std::size_t seen = 0;
  EXPECT_THROW(for_each_block(source, ReadAhead::on, [&](std::string_view block) { seen += block.size(); }),
               InputError);
  EXPECT_EQ(seen, large_text().size());
}

TEST(Blocks, StopWhenTheConsumerThrows) {
  StringSource source(large_text(), 3001);
  std::size_t seen = 0;
  const auto give_up_midway = [&](std::string_view block) {
    seen += block.size();
    if (seen > large_text().size() / 2) throw std::length_error("enough");
  };
  EXPECT_THROW(for_each_block(source, ReadAhead::on, give_up_midway), std::length_error);
}

}  // namespace
}  // namespace buildwhy
