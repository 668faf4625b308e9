// Reads small logs, and what is expected of each, from the text files of a folder:
//
//   === the case's name
//   a line of the log, with <CR>, <ESC>, <NBSP> and <SP> for what an editor would hide
//   !! a marked line of the log
//   ?? an expectation, in which each @ stands for the number of the next marked line
//
// What stands before a file's first case is a comment.
#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace buildwhy {

struct Case {
  std::string name;
  std::string log;
  std::vector<std::string> expected;
};

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

inline void read_case_file(const std::filesystem::path& path, std::vector<Case>& cases) {
  std::ifstream file(path);
  std::vector<std::string> marked;
  bool started = false;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("=== ")) {
      cases.push_back({path.stem().string() + ": " + line.substr(4)});
      marked.clear();
      started = true;
    } else if (started && line.starts_with("?? ")) {
      for (; !marked.empty() && line.find('@') != std::string::npos; marked.erase(marked.begin()))
        line.replace(line.find('@'), 1, marked.front());
      cases.back().expected.push_back(line.substr(3));
    } else if (started && cases.back().expected.empty()) {
      std::string& log = cases.back().log;
      if (line.starts_with("!! ")) {
        marked.push_back(std::to_string(std::count(log.begin(), log.end(), '\n') + 1));
        line.erase(0, 3);
      }
      line = replaced(replaced(line, "<CR>", "\r"), "<ESC>", "\x1b");
      log += replaced(replaced(line, "<NBSP>", "\xC2\xA0"), "<SP>", " ") + '\n';
    }
  }
}

// `folder` is under tests/.
inline std::vector<Case> read_cases(std::string_view folder) {
  const std::filesystem::directory_iterator entries(std::filesystem::path(BUILDWHY_SOURCE_DIR) / "tests" / folder);
  std::vector<Case> cases;
  for (const auto& path : std::set<std::filesystem::path>(begin(entries), end(entries))) read_case_file(path, cases);
  return cases;
}

}  // namespace buildwhy
