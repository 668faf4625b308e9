#include "report/issue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/abridge.hpp"
#include "report/facts.hpp"
#include "report/markdown_text.hpp"
#include "report/markdown_writer.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "report/text_writer.hpp"
#include "report/verdict.hpp"

namespace buildwhy {
namespace {

// GitHub takes 256 characters in a title and 65,536 in a body, and `gh` keeps a link under 8192 bytes.
constexpr std::size_t kMaxTitleBytes = 240;
constexpr std::size_t kMaxBodyBytes = 60'000;
constexpr std::size_t kMaxLinkBytes = 8000;
constexpr std::size_t kFoldedLines = 40;
constexpr std::size_t kSearchWords = 8;

// The tool's own words, which others will search for.
std::string error_words(const Finding& cause) {
  return cause.message.empty() || cause.role != Role::root_cause ? cause.title : cause.message;
}

// Folders, numbers and hashes differ between machines. No punctuation stays that GitHub reads as an operator.
std::string search_words(const Finding& cause) {
  std::string text = abridge(error_words(cause), 300);
  text.resize(std::min(text.find("; did you mean"), text.size()));
  std::ranges::replace_if(text, [](char c) { return !is_ascii_alnum(c) && !is_one_of(c, "_./\\-+<>"); }, ' ');
  std::vector<std::string> words;
  for (std::string_view word : split(text, ' ')) {
    word.remove_prefix(word.find_last_of("/\\") + 1);
    word = word.substr(0, word.find_first_of("<>"));
    word.remove_prefix(std::min(word.find_first_not_of(".-+"), word.size()));
    word = word.substr(0, word.find_last_not_of(".-") + 1);
    if (word.size() < 3 || word.size() > 60 || is_ascii_digit(word[0]) || looks_random(word)) continue;
    if (is_any(lower(word), "and|not|the|for|error|fatal|was|has|this|that|with") ||
        std::ranges::count(words, word) > 0)
      continue;
    if (words.size() < kSearchWords && join(words, " ").size() + word.size() < 200) words.emplace_back(word);
  }
  return join(words, " ");
}

class Draft {
 public:
  Draft(const Report& report, const Build& build, Masker& masker) : report_(report), build_(build), masker_(masker) {}

  std::string write(const std::string& title, const Finding& cause) {
    add("### " + markdown_inline(title) + "\n");
    if (!build_.command.empty()) {
      add("**Command**\n\n" + markdown_fence(cut_to_columns(masker_.clean(build_.command), 1000), "sh"));
    }
    add_error(cause);
    add_versions();
    add_missing(cause);
    add_folded(cause);
    add(markdown_inline("Drafted from the log by buildwhy " BUILDWHY_VERSION ".") + "\n");
    return writer_.str();
  }

 private:
  void add(const std::string& block) {
    if (size_ + defuse(block).size() + 1 > kMaxBodyBytes) return;
    size_ += defuse(block).size() + 1;
    writer_.block(block);
  }

  void add_error(const Finding& cause) {
    const bool is_error = cause.role == Role::root_cause && cause.category != "cause-not-in-log";
    if (const auto lines = abridge(cause.excerpt, cause.log_line, {.lines = 8, .columns = 200}); !lines.empty()) {
      add(fmt::format("**{}**\n\n{}", is_error ? "First error" : "From the log", markdown_excerpt(lines)));
    }
    if (cause.user_location) add(markdown_labelled("reached from", "`" + place(*cause.user_location) + "`"));
    if (!cause.failing_command.empty()) {
      const std::string call = markdown_fence(cut_to_columns(cause.failing_command, 4000), "sh");
      add(cause.failing_command.size() > 300 ? markdown_details("Failing call", call) : "**Failing call**\n\n" + call);
    }
    if (!is_error || cause.confidence == Confidence::low) return;
    add(markdown_labelled("likely cause", abridge(cause.title, kTitleColumns) +
                                              (cause.why.empty() ? "" : ". " + abridge(cause.why, 600))));
    add(markdown_excerpt(abridge(cause.evidence, 0, {.lines = 3})));
  }

  void add_versions() {
    std::string rows;
    for (const FactRow& row : fact_rows(build_.environment, FactChoice::toolchain)) {
      rows += markdown_row(std::array<std::string, 3>{row.label, cut_to_columns(masker_.mask(row.value), 100),
                                                      row.probed ? "probed on my machine" : "the log"});
    }
    if (!rows.empty()) add(markdown_header(std::to_array<std::string>({"Part", "Version", "From"})) + rows);
  }

  void add_missing(const Finding& cause) {
    std::vector<std::string> missing;
    if (report_.outcome != Outcome::failed || cause.category == "cause-not-in-log")
      missing.emplace_back("the error itself");
    if (build_.command.empty()) missing.emplace_back("the command that was run");
    if (!build_.missing_facts.empty()) {
      missing.push_back(missing_versions(build_));
    } else if (fact_rows(build_.environment, FactChoice::toolchain).empty()) {
      missing.emplace_back("the versions of the tools");
    }
    if (!missing.empty()) add(markdown_labelled("not in the log", join(missing, "; ")));
  }

  void add_folded(const Finding& cause) {
    const auto longer = abridge(cause.excerpt, cause.log_line, {kFoldedLines, 600, 2000});
    std::vector<ExcerptLine> lines = with_carets_aligned(cause.excerpt);
    if (lines.size() > kFoldedLines) lines = longer;
    for (ExcerptLine& line : lines) line.text = abridge(line.text, 600);
    if (longer != abridge(cause.excerpt, cause.log_line, {.lines = 8, .columns = 200}) || lines.size() > 8) {
      add(markdown_details("The error with all of its context", markdown_excerpt(lines)));
    }

    std::vector<ExcerptLine> others;
    for (const Finding& finding : build_.findings) {
      if (&finding == &build_.findings.front() || finding.role != Role::root_cause || others.size() == 10) continue;
      const Finding other = masker_.clean(finding);
      for (ExcerptLine& line : abridge(other.excerpt, other.log_line, {.lines = 1})) others.push_back(std::move(line));
    }
    if (!others.empty()) add(markdown_details("Other errors", markdown_excerpt(others)));
  }

  const Report& report_;
  const Build& build_;
  Masker& masker_;
  MarkdownWriter writer_;
  std::size_t size_ = 0;
};

void add_links(Issue& issue, const std::string& repo, const std::string& words) {
  const auto query = [](std::string_view text) { return replace_all(percent_encode(text), "%20", "+"); };
  const std::string issues = "https://github.com/" + repo + "/issues";
  issue.search_url = issues + "?q=" + query("is:issue " + words);
  issue.new_issue_url = fmt::format("{}/new?title={}&body={}", issues, query(issue.title), query(issue.body));
  if (issue.new_issue_url.size() > kMaxLinkBytes) issue.new_issue_url.clear();
  issue.create_command = fmt::format("gh issue create --repo {} --title '{}' --body-file issue.md", repo,
                                     replace_all(issue.title, "'", R"('\'')"));
}

std::string_view step_label(Verdict verdict) {
  if (verdict == Verdict::report_upstream) return "meanwhile";
  return verdict == Verdict::unsure ? "check" : "try";
}

}  // namespace

bool is_repo_name(std::string_view repo) {
  const std::vector<std::string_view> parts = split(repo, '/');
  return parts.size() == 2 && !parts[0].empty() && is_ascii_alnum(parts[0][0]) && is_made_of(parts[0], "-_") &&
         parts[1].find_first_not_of('.') != std::string_view::npos && is_made_of(parts[1], "-_.") && repo.size() <= 140;
}

Issue draft_issue(const Report& report, const IssueOptions& options) {
  Issue issue = judge_failure(report);
  const Build* build = main_build(report);
  if (issue.verdict == Verdict::nothing_to_report || build == nullptr) return issue;

  Masker masker(options.redact ? MaskScope::secrets_and_personal : MaskScope::secrets);
  // The command first: a secret given in it may come back in the error without its flag.
  masker.clean(build->command);
  const Finding* leading = leading_finding(report);
  const Finding cause = masker.clean(leading == nullptr ? Finding{.title = issue.reason} : *leading);
  issue.title = cut_to_bytes(defuse("Build fails: " + abridge(error_words(cause), 120)), kMaxTitleBytes);
  issue.body = Draft(report, *build, masker).write(issue.title, cause);
  issue.redacted = masker.counts();
  if (is_repo_name(options.repo)) add_links(issue, options.repo, search_words(cause));
  return issue;
}

std::string render_verdict(const Issue& issue, const RenderOptions& options) {
  TextWriter writer(options);
  writer.paragraph(0, std::string(to_string(issue.verdict)) + ":", Style::note, issue.reason, Style::strong);
  for (const Fix& step : issue.next_steps) writer.fix(step_label(issue.verdict), step);
  if (issue.body.empty()) return writer.str();

  writer.gap();
  const std::string removed = describe(issue.redacted);
  writer.remarks(
      std::to_array<Remark>({{"title", issue.title}, {"redacted", removed.empty() ? "nothing was found" : removed}}));
  if (!issue.search_url.empty()) writer.fix("search", {"see whether it is filed already", issue.search_url});
  if (!issue.create_command.empty())
    writer.fix("file", {"save the draft as issue.md, read it, and run", issue.create_command});
  if (!issue.new_issue_url.empty())
    writer.fix("or open", {"a new issue with the draft filled in", issue.new_issue_url});
  return writer.str();
}

}  // namespace buildwhy
