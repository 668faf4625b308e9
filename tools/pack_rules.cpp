// Checks the built-in rules and writes them as a C++ source file.
// Usage: pack_rules OUTPUT ROOT FILE...   A file named case.toml is a lab case, which proves a rule's fix.
#include <fmt/format.h>

#include <exception>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "rules/loader.hpp"
#include "rules/packing.hpp"

namespace {

std::string as_source(std::string_view bytes) {
  std::string source = "#include <string_view>\nnamespace buildwhy {\nstd::string_view packed_rules() { return {\"";
  for (const char byte : bytes) {
    const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
    source += plain ? std::string(1, byte) : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  return source + fmt::format("\", {}}}; }}\n}}\n", bytes.size());
}

int run(const std::vector<std::filesystem::path>& arguments) {
  std::vector<buildwhy::RuleFile> rules;
  std::vector<buildwhy::RuleFile> lab_cases;
  for (auto path = arguments.begin() + 2; path < arguments.end(); ++path) {
    std::ostringstream text;
    text << std::ifstream(*path).rdbuf();
    (path->filename() == "case.toml" ? lab_cases : rules)
        .push_back({path->lexically_relative(arguments[1]).string(), text.str()});
  }
  buildwhy::Model model;
  const std::vector<std::string> problems = load_rules(model, rules, buildwhy::Source::built_in);
  for (const std::string& problem : problems) fmt::print(stderr, "{}\n", problem);
  if (!problems.empty()) return 1;
  for (const buildwhy::RuleFile& lab_case : lab_cases) load_proof(model, lab_case);
  return (std::ofstream(arguments[0]) << as_source(pack(model)) << std::flush) ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  return argc > 3 ? run({argv + 1, argv + argc}) : 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
