#include "buildwhy/analyzer.hpp"

#include <algorithm>
#include <utility>

#include "diagnose/build_reader.hpp"
#include "diagnose/explainer.hpp"
#include "input/text_decoder.hpp"
#include "lines/line_reader.hpp"
#include "tokenize/tokenizer.hpp"

namespace buildwhy {

// Data moves from the last member to the first.
class Analyzer::Pipeline {
 public:
  Pipeline(RuleSet rule_set, AnalyzerOptions options)
      : rules(std::move(rule_set)),
        builds(rules.knowledge(), options),
        source(std::move(options.source)),
        tokenizer(rules.knowledge().vocabulary, builds),
        lines(tokenizer),
        decoder([this](std::string_view text) { feed_text(text); }) {}

  RuleSet rules;
  BuildReader builds;
  std::string source;
  Tokenizer tokenizer;
  LineReader lines;
  TextDecoder decoder;

 private:
  // Several searches pass over a block, so it must fit the processor's cache.
  void feed_text(std::string_view text) {
    constexpr std::size_t kBlockBytes = 65536;
    for (std::size_t at = 0; at < text.size(); at += kBlockBytes) lines.feed(text.substr(at, kBlockBytes));
  }
};

Analyzer::Analyzer(const RuleSet& rules, AnalyzerOptions options)
    : pipeline_(std::make_unique<Pipeline>(rules, std::move(options))) {}
Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

void Analyzer::feed(std::string_view bytes) { pipeline_->decoder.feed(bytes); }

Progress Analyzer::progress() const {
  Progress progress = pipeline_->builds.progress();
  progress.lines = pipeline_->lines.line_count();
  if (progress.first_error.empty()) progress.first_error = pipeline_->tokenizer.unfinished_error();
  return progress;
}

Report Analyzer::finish(const Ending& ending) {
  pipeline_->decoder.finish();
  pipeline_->lines.finish();
  pipeline_->tokenizer.finish();
  Report report = pipeline_->builds.finish(pipeline_->lines.line_count(), pipeline_->tokenizer.census(), ending);
  report.source = pipeline_->source;
  return report;
}

std::vector<Finding> check_environment(const RuleSet& rules, const Environment& environment) {
  Matcher matcher(rules.knowledge(), Shortcuts::on);
  const auto evidence = std::make_unique<Evidence>(matcher);
  evidence->facts.fill_in(environment);
  std::vector<Finding> findings = Explainer(rules.knowledge(), matcher, *evidence).conflicts();
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.role < b.role; });
  return findings;
}

}  // namespace buildwhy
