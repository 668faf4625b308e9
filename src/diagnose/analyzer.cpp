#include "buildwhy/analyzer.hpp"

#include <algorithm>
#include <utility>

#include "diagnose/build_reader.hpp"
#include "diagnose/explainer.hpp"
#include "input/text_decoder.hpp"
#include "lines/line_reader.hpp"
#include "tokenize/tokenizer.hpp"

namespace buildwhy {

namespace {

// All the work on a line that needs no other line.
struct PrepareLine {
  using Item = ShapedLine;

  void operator()(ShapedLine& line) const {
    if (find_shape(line, knowledge->vocabulary)) Matcher::find_hits(*knowledge, line.text, line.hits);
  }

  const Knowledge* knowledge;
};

}  // namespace

// Data moves from the last member to the first.
class Analyzer::Pipeline {
 public:
  Pipeline(RuleSet rule_set, AnalyzerOptions options)
      : second_thread(options.second_thread),
        rules(std::move(rule_set)),
        builds(rules.knowledge(), options, second_thread),
        source(std::move(options.source)),
        tokenizer(rules.knowledge().vocabulary, builds),
        lines({&rules.knowledge()}, tokenizer, second_thread),
        decoder([this](std::string_view text) { lines.feed(text); }) {}

  // Its jobs use the other members.
  ~Pipeline() { second_thread.stop(); }

  SecondThread second_thread;
  RuleSet rules;
  BuildReader builds;
  std::string source;
  Tokenizer tokenizer;
  LineReader<PrepareLine, Tokenizer> lines;
  TextDecoder decoder;
};

Analyzer::Analyzer(const RuleSet& rules, AnalyzerOptions options)
    : pipeline_(std::make_unique<Pipeline>(rules, std::move(options))) {}
Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

void Analyzer::feed(std::string_view bytes) { pipeline_->decoder.feed(bytes); }

Progress Analyzer::progress() const {
  pipeline_->lines.flush();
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
  pipeline_->second_thread.stop();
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
