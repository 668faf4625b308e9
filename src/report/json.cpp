#include "report/json.hpp"

#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "report/issue.hpp"
#include "report/masker.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "report/triage_table.hpp"

namespace buildwhy {
namespace {

using Json = nlohmann::ordered_json;

// Objects are filled key by key: nlohmann's nested initializer lists copy every value.
Json object(std::size_t members) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(members);
  return json;
}

Json or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

Json cleaned_list(const std::vector<std::string>& texts) {
  Json json = Json::array();
  for (const std::string& text : texts) json.push_back(cleaned(text));
  return json;
}

Json as_json(const std::optional<Location>& location) {
  if (!location) return nullptr;
  Json json = object(3);
  json["file"] = location->file;
  json["line"] = location->line == 0 ? Json() : Json(location->line);
  json["column"] = location->column == 0 ? Json() : Json(location->column);
  return json;
}

Json as_json(const std::vector<Fix>& fixes) {
  Json json = Json::array();
  for (const Fix& fix : fixes) {
    Json& each = json.emplace_back(object(2));
    each["text"] = fix.text;
    each["command"] = or_null(fix.command);
  }
  return json;
}

Json as_json(const std::vector<ExcerptLine>& lines) {
  Json json = Json::array();
  for (const ExcerptLine& line : lines) {
    Json& each = json.emplace_back(object(2));
    each["log_line"] = line.log_line;
    each["text"] = line.text;
  }
  return json;
}

Json as_json(const Environment& environment) {
  Json json = object(environment.size());
  for (const auto& [name, fact] : environment) {
    Json& each = json[printable(name)] = object(2);
    each["value"] = cleaned(fact.value);
    each["log_line"] = fact.log_line;
  }
  return json;
}

// `finding` is cleaned.
Json as_json(const Finding& finding) {
  Json json = object(23);
  json["rule"] = finding.rule;
  json["category"] = or_null(finding.category);
  json["role"] = to_string(finding.role);
  json["confidence"] = to_string(finding.confidence);
  json["owner"] = to_string(finding.owner);
  json["retryable"] = finding.retryable;
  json["title"] = finding.title;
  json["why"] = finding.why;
  json["fixes"] = as_json(finding.fixes);
  json["log_line"] = finding.log_line;
  json["count"] = finding.count;
  json["location"] = as_json(finding.location);
  json["excerpt"] = as_json(finding.excerpt);
  json["fingerprint"] = finding.fingerprint;
  json["message"] = finding.message;
  json["evidence"] = as_json(finding.evidence);
  json["user_location"] = as_json(finding.user_location);
  json["units"] = finding.units;
  json["failing_command"] = finding.failing_command;
  json["hints"] = finding.hints;
  json["check"] = finding.check;
  json["link"] = finding.link;
  json["from_project"] = finding.from_project;
  json["minor"] = finding.minor;
  return json;
}

Json as_json(const Build& build) {
  Json json = object(10);
  json["first_line"] = build.first_line;
  json["last_line"] = build.last_line;
  // Only a whole report can be `not_a_log`.
  json["outcome"] = to_string(build.outcome == Outcome::not_a_log ? Outcome::incomplete : build.outcome);
  json["environment"] = as_json(build.environment);
  Json& findings = json["findings"] = Json::array();
  for (const Finding& finding : build.findings) findings.push_back(as_json(cleaned(finding)));
  json["command"] = cleaned(build.command);
  json["warning_count"] = build.warning_count;
  json["warning_kinds"] = build.warning_kinds;
  json["omitted_findings"] = build.omitted_findings;
  json["missing_facts"] = cleaned_list(build.missing_facts);
  return json;
}

Json summary_of(const Finding* cause) {
  if (cause == nullptr) return nullptr;
  Json json = object(3);
  json["rule"] = printable(cause->rule);
  json["category"] = cause->category ? Json(printable(*cause->category)) : Json();
  json["retryable"] = cause->retryable;
  return json;
}

Json as_json(const LogList& logs) { return {{"count", logs.count}, {"sources", logs.sources}}; }

}  // namespace

std::string json_line(const Json& value) {
  return replace_all(replace_all(value.dump(), "##", "#\\u0023"), "\\u0023#", "\\u0023\\u0023") + "\n";
}

// action.yml reads the first three members with a pattern, so they stay first and in this order.
std::string render_json(const Report& report) {
  Json json = object(8);
  json["schema_version"] = kSchemaVersion;
  json["outcome"] = to_string(report.outcome);
  json["cause"] = summary_of(main_cause(report));
  json["source"] = cleaned(report.source);
  Json& builds = json["builds"] = Json::array();
  for (const Build& build : report.builds) builds.push_back(as_json(build));
  json["line_count"] = report.line_count;
  json["omitted_builds"] = report.omitted_builds;
  json["notes"] = cleaned_list(report.notes);
  return json_line(json);
}

std::string render_json(const TriageTable& table) {
  Json groups = Json::array();
  for (const TriageGroup& group : table.groups) {
    Json& each = groups.emplace_back(as_json(group.logs));
    each["cause"] = as_json(group.cause);
    each["environment"] = as_json(group.environment);
  }
  return json_line({{"triage_version", kSchemaVersion},
                    {"failed", table.counts.failed},
                    {"no_failure", table.counts.no_failure},
                    {"groups", groups},
                    {"incomplete", as_json(table.incomplete)},
                    {"not_a_log", as_json(table.not_a_log)},
                    {"unreadable", as_json(table.unreadable)}});
}

std::string render_issue_json(const Issue& issue) {
  const auto unless_empty = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return json_line({{"verdict", to_string(issue.verdict)},
                    {"reason", issue.reason},
                    {"next_steps", as_json(issue.next_steps)},
                    {"title", issue.title},
                    {"body", issue.body},
                    {"search_url", unless_empty(issue.search_url)},
                    {"new_issue_url", unless_empty(issue.new_issue_url)},
                    {"create_command", unless_empty(issue.create_command)},
                    {"redacted", issue.redacted}});
}

}  // namespace buildwhy
