// Decides whether a failure is worth an issue, and drafts it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"
#include "report/redactor.hpp"

namespace buildwhy {

enum class Verdict { fix_locally, report_upstream, need_more_log, nothing_to_report, unsure };

// `fix-locally` and so on.
std::string_view to_string(Verdict verdict);

struct IssueOptions {
  std::string repo;    // OWNER/NAME, or empty for no links.
  bool redact = true;  // Whether personal details go too. Secrets always do.
};

// All of it is valid UTF-8 with secrets masked. What is meant for publishing, from `title` on, is redacted.
struct Issue {
  Verdict verdict = Verdict::nothing_to_report;
  std::string reason;
  std::vector<Fix> next_steps;  // What to try, check or capture before filing.
  std::string title;            // Empty, like the body and the links, for `nothing_to_report`.
  std::string body;             // Markdown: the draft, for stdout.
  std::string search_url;
  std::string new_issue_url;   // Empty also where the draft is too long for a link.
  std::string create_command;  // `gh issue create`, reading the draft from issue.md.
  RedactionCounts redacted;
};

// Whether `repo` is a well-formed OWNER/NAME. `draft_issue` gives no links for any other.
bool is_repo_name(std::string_view repo);

Issue draft_issue(const Report& report, const IssueOptions& options = {});

// For stderr: the verdict, its reason and next steps, the title, the links and what was redacted.
std::string render_verdict(const Issue& issue, const RenderOptions& options = {});

// One line: `verdict`, `title`, `body`, `search_url` and the other members.
std::string render_issue_json(const Issue& issue);

// A maintainer's comment on a filed issue, in Markdown, from the report of the issue's text. Empty below high
// confidence.
std::string render_reply(const Report& report);

}  // namespace buildwhy
