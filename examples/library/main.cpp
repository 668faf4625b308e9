// Prints the cause and the fixes for the build log on stdin.
#include <array>
#include <buildwhy/analyzer.hpp>
#include <iostream>

int main() {
  const buildwhy::RuleSet rules;
  buildwhy::Analyzer analyzer(rules);
  std::array<char, 65536> block{};
  while (const auto size = std::cin.read(block.data(), block.size()).gcount()) {
    analyzer.feed({block.data(), static_cast<std::size_t>(size)});
  }

  const buildwhy::Report report = analyzer.finish();
  const buildwhy::Finding* cause = buildwhy::main_cause(report);
  if (cause == nullptr) return 0;
  std::cout << "line " << cause->log_line << ": " << cause->title << '\n';
  for (const buildwhy::Fix& fix : cause->fixes) std::cout << "fix: " << fix.text << '\n';
  return 1;
}
