// All that is kept of one build while its log is read.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "diagnose/facts.hpp"
#include "diagnose/ledger.hpp"
#include "diagnose/warnings.hpp"
#include "tokenize/recent_lines.hpp"

namespace buildwhy {

struct Evidence {
  using LastLines = RecentLines<0, 24, 500>;

  explicit Evidence(Matcher& matcher) : facts(matcher) {}

  // The plain lines since the stream's last progress or error.
  LastLines& last_lines(std::uint32_t stream) { return last_lines_by_stream[stream % last_lines_by_stream.size()]; }

  // Too little happened for a whole build.
  [[nodiscard]] bool is_excerpt() const { return progress_lines <= 3; }

  Facts facts;
  Ledger ledger;
  Warnings warnings;
  // The messages that fit a rule which is context, or which another cites.
  std::map<const Rule*, std::vector<Message>, ByRank> sightings;
  std::array<LastLines, 8> last_lines_by_stream;
  RecentLines<0, 1, 300> unfinished_step;  // The last progress, if it says that more was to come.
  std::string command;
  std::uint64_t first_line = 1;
  std::uint64_t progress_lines = 0;
  std::uint32_t last_stream = 0;
  bool had_error = false;
  bool more_to_build = false;  // The last success was a build tool's, and no installer's or job's.
  bool succeeded = false;      // A tool said so, and no progress has followed.
};

}  // namespace buildwhy
