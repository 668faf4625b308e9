// All that is kept of one build while its log is read.
#pragma once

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
  explicit Evidence(Matcher& matcher) : facts(matcher) {}

  void clear() {
    facts.clear();
    ledger = {};
    warnings.clear();
    sightings.clear();
    last_lines.clear();
    unfinished_step.clear();
    command.clear();
    activity = 0;
    succeeded = false;
  }

  Facts facts;
  Ledger ledger;
  Warnings warnings;
  // The messages that fit a rule which is context, or which another cites. The rules are in one array, so in order.
  std::map<const Rule*, std::vector<Message>> sightings;
  RecentLines<0, 24, 500> last_lines;      // The plain lines since the last progress or error.
  RecentLines<0, 1, 300> unfinished_step;  // The last progress, if it says that more was to come.
  std::string command;
  std::uint64_t first_line = 1;
  std::uint64_t activity = 0;  // Grows with progress and errors.
  bool succeeded = false;      // A tool said so, and no progress has followed.
};

}  // namespace buildwhy
