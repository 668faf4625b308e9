#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#include "cli/commands.hpp"
#include "cli/log_reader.hpp"
#include "cli/messages.hpp"
#include "cli/output_file.hpp"
#include "cli/probe.hpp"
#include "cli/project.hpp"
#include "cli/repository.hpp"
#include "cli/terminal.hpp"
#include "input/text_decoder.hpp"
#include "report/issue.hpp"
#include "report/redactor.hpp"

namespace buildwhy {
namespace {

// A project is cloned before it is built.
constexpr std::size_t kBytesSearchedForClone = std::size_t{1} << 20;

// What the draft needs from a log's text, besides its report: its start, and its redacted copy.
class LogCopy {
 public:
  explicit LogCopy(const std::string& attachment) : decoder_([this](std::string_view text) { take(text); }) {
    if (!attachment.empty()) file_.emplace(attachment);
  }

  void feed(std::string_view bytes) { decoder_.feed(bytes); }

  // Until this call, no file is touched.
  void commit() {
    decoder_.finish();
    if (!file_) return;
    file_->write(redactor_.finish());
    file_->commit();
  }

  [[nodiscard]] const std::string& start() const { return start_; }
  [[nodiscard]] const RedactionCounts& redacted() const { return redactor_.counts(); }

 private:
  void take(std::string_view text) {
    start_ += text.substr(0, kBytesSearchedForClone - start_.size());
    if (file_) file_->write(redactor_.feed(text));
  }

  TextDecoder decoder_;
  LogRedactor redactor_;
  std::optional<OutputFile> file_;
  std::string start_;
};

struct Subject {
  Report report;
  std::unique_ptr<LogCopy> copy;
};

std::string choose_log(const IssueCommandOptions& options) {
  if (!options.log.empty()) return options.log;
  if (const FileKind kind = file_kind("-"); kind == FileKind::pipe || kind == FileKind::regular) return "-";
  // A reply is published, so it must never fall back on some other log.
  const auto saved = options.reply ? std::nullopt : last_saved_log(saved_logs_folder());
  if (!saved) throw std::runtime_error("no log: name one, or pipe it in, as in `make 2>&1 | buildwhy issue`");
  print_note("reading the last saved log, " + saved->string());
  return *saved;
}

// Of an archive's logs, the first that failed; else the last.
std::optional<Subject> read_subject(const std::string& path, const RuleSet& rules, const CommonOptions& common,
                                    const IssueCommandOptions& options) {
  const RunRecord run = read_run_record(path);
  std::optional<Subject> subject;
  auto copy = std::make_unique<LogCopy>(options.attachment);
  const auto is_chosen = [&] { return subject && subject->report.outcome == Outcome::failed; };
  const auto ending = [&] {
    return Ending{run.exit_status, common.probe && !is_chosen() ? probe_toolchain(rules).facts : Environment()};
  };
  const auto on_report = [&](Report report) {
    if (is_chosen()) return;
    subject = {std::move(report), std::move(copy)};
    copy = std::make_unique<LogCopy>(is_chosen() ? "" : options.attachment);
  };
  read_logs(path, rules,
            {.input = {.save = common.save && !options.reply},
             .status_line = true,
             .command = run.command,
             .ending = ending,
             .on_text = [&](std::string_view bytes) { copy->feed(bytes); },
             .on_report = on_report,
             .on_fault = [](Fault, const std::string& message) { print_error(message); }});
  return subject;
}

int draft(const std::string& path, const CommonOptions& common, const IssueCommandOptions& options) {
  if (!options.repo.empty() && !is_repo_name(options.repo)) {
    throw std::runtime_error("--repo: `" + options.repo + "` is not OWNER/NAME");
  }
  refuse_to_overwrite(options.attachment, {path});
  const std::optional<Subject> subject = read_subject(path, load_rules(common.project), common, options);
  if (!subject) return kExitCannotTell;
  subject->copy->commit();
  if (options.reply) {
    File::standard_output().write(render_reply(subject->report));
    return kExitOk;
  }

  std::string repo = options.repo;
  if (repo.empty()) repo = cloned_repository(subject->copy->start());
  if (repo.empty()) repo = remote_repository(project_root(common.project));
  const Issue issue = draft_issue(subject->report, {.repo = repo, .redact = options.redact});

  const File& terminal = File::standard_error();
  terminal.write(render_verdict(issue, render_options_for(terminal, common.output)));
  if (!options.attachment.empty()) {
    const std::string removed = describe(subject->copy->redacted());
    print_note("wrote the log to " + options.attachment +
               (removed.empty() ? "; nothing to redact" : "; redacted " + removed));
  }
  File::standard_output().write(common.output.format == Format::json ? render_issue_json(issue) : issue.body);
  return kExitOk;
}

}  // namespace

int issue_command(const CommonOptions& common, const IssueCommandOptions& options) {
  const std::string path = choose_log(options);
  try {
    return draft(path, common, options);
  } catch (const std::exception& error) {
    print_error(error);
    if (path == "-") drain_pipes({path}, {.save = common.save});
    return kExitCannotTell;
  }
}

}  // namespace buildwhy
