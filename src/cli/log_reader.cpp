#include "cli/log_reader.hpp"

#include <fmt/core.h>

#include <exception>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "cli/messages.hpp"
#include "cli/status_line.hpp"
#include "input/blocks.hpp"
#include "input/unpack.hpp"
#include "report/json_reader.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxJsonReportMebibytes = 64;

std::string status_text(const Progress& progress) {
  std::string text = fmt::format("{}{}{} lines", progress.step, progress.step.empty() ? "" : " ", progress.lines);
  if (!progress.first_error.empty()) text += ", first error: " + progress.first_error;
  return text;
}

// Parses saved reports a few at a time, so that a file of thousands takes little memory.
class JsonReports {
 public:
  JsonReports(const std::string& name, const std::function<void(Report)>& on_report)
      : name_(name), on_report_(on_report) {}

  void feed(std::string_view bytes) {
    pending_ += bytes;
    // Only a report starts at the start of a line, even when it is pretty-printed.
    if (const std::size_t next = bytes.rfind("\n{"); next != std::string_view::npos) {
      parse(pending_.size() - bytes.size() + next);
    }
    if (pending_.size() > kMaxJsonReportMebibytes << 20) {
      throw LimitError(fmt::format("{} is past the limit of {} MiB for a JSON report", name_, kMaxJsonReportMebibytes));
    }
  }

  void finish() { parse(pending_.size()); }

 private:
  void parse(std::size_t size) {
    std::vector<Report> reports;
    try {
      reports = read_json_reports(std::string_view(pending_).substr(0, size));
    } catch (const std::runtime_error& error) {
      throw InputError(name_ + ": " + error.what());
    }
    pending_.erase(0, size);
    for (Report& report : reports) on_report_(std::move(report));
  }

  const std::string& name_;
  const std::function<void(Report)>& on_report_;
  std::string pending_;
};

void read_log(const std::string& name, ByteSource& text, const Input& input, const RuleSet& rules,
              const ReadOptions& options) {
  print_debug("reading " + name);
  Analyzer analyzer(rules, {.source = name, .command = options.command, .second_thread = options.cores > 1});
  std::optional<JsonReports> saved_reports;
  std::exception_ptr fault;
  try {
    StatusLine status(options.status_line && input.is_pipe());
    bool at_start = true;
    // The analyzer makes better use of a second core.
    const ReadAhead read_ahead = options.cores > 2 ? ReadAhead::on : ReadAhead::off;
    for_each_block(text, read_ahead, [&](std::string_view block) {
      if (std::exchange(at_start, false) && looks_like_json_report(block))
        saved_reports.emplace(name, options.on_report);
      if (saved_reports) return saved_reports->feed(block);
      analyzer.feed(block);
      if (options.on_text) options.on_text(block);
      if (status.is_live()) status.show(status_text(analyzer.progress()));
    });
  } catch (const InputError&) {
    if (saved_reports) throw;
    fault = std::current_exception();
  }
  if (saved_reports) return saved_reports->finish();

  Report report = analyzer.finish(options.ending ? options.ending() : Ending{});
  if (input.was_interrupted()) {
    mark_cut_short(report, "buildwhy was stopped by a signal, so this covers the log only up to there");
  } else if (fault) {
    mark_cut_short(report, "the log could not be read to its end, so this covers only its start");
  }
  if (std::string note = input.saved_note(); !note.empty()) report.notes.push_back(std::move(note));
  options.on_report(std::move(report));
  if (fault) std::rethrow_exception(fault);
}

}  // namespace

void read_logs(const std::string& path, const RuleSet& rules, const ReadOptions& options) {
  std::optional<Input> input;
  try {
    input.emplace(path, options.input);
    unpack(*input, input->name(),
           {.on_log = [&](const std::string& name, ByteSource& text) { read_log(name, text, *input, rules, options); },
            .on_damaged_member = [&](const InputError& error) { options.on_fault(Fault::unreadable, error.what()); },
            .on_binary_member = [](const BinaryError& error) { print_note(std::string("skipped: ") + error.what()); }});
  } catch (const BinaryError& error) {
    options.on_fault(Fault::binary, error.what());
  } catch (const std::exception& error) {
    options.on_fault(Fault::unreadable, error.what());
  }
  if (!input) return;
  input->finish();
  if (!input->tee_fault().empty()) options.on_fault(Fault::unreadable, input->tee_fault());
}

void drain_pipes(const std::vector<std::string>& paths, const InputOptions& options) {
  for (const std::string& path : paths) {
    const FileKind kind = file_kind(path);
    if (kind != FileKind::pipe && (!options.tee || kind != FileKind::regular)) continue;
    Input input(path, options);
    input.finish();
    if (const std::string note = input.saved_note(); !note.empty()) print_note(note);
  }
}

void mark_cut_short(Report& report, std::string note) {
  if (report.outcome == Outcome::no_failure) report.outcome = Outcome::incomplete;
  if (!report.builds.empty() && report.builds.back().outcome == Outcome::no_failure) {
    report.builds.back().outcome = Outcome::incomplete;
  }
  report.notes.push_back(std::move(note));
}

std::optional<Report> read_baseline(const std::string& path, const RuleSet& rules) {
  if (path.empty()) return std::nullopt;
  Report baseline;
  std::string fault;
  read_logs(path, rules,
            {.input = {.save = false},
             .on_report = [&](Report report) { std::ranges::move(report.builds, std::back_inserter(baseline.builds)); },
             .on_fault = [&](Fault, const std::string& message) { fault = message; }});
  if (!fault.empty()) throw std::runtime_error("--baseline: " + fault);
  return baseline;
}

}  // namespace buildwhy
