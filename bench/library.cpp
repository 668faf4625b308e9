// Diagnoses the log on stdin through the library alone.
#include <cstdio>
#include <exception>
#include <vector>

#include "buildwhy/analyzer.hpp"
#include "buildwhy/render.hpp"

int main() try {
  buildwhy::Analyzer analyzer{buildwhy::RuleSet()};
  std::vector<char> block(std::size_t{256} << 10);
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) analyzer.feed({block.data(), size});
  std::fputs(render(analyzer.finish(), buildwhy::Format::text).c_str(), stdout);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
