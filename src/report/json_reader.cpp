#include "report/json_reader.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <utility>

#include "report/json.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

using Json = nlohmann::ordered_json;

// nlohmann copies values by recursion, so very deep nesting would overflow the stack.
constexpr std::size_t kMaxDepth = 32;

std::string_view from_first_value(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), text.size()));
}

// Leaves `value` as it is where the member is absent or null, as in a report from before it was added.
template <typename T>
void read(const Json& json, const char* name, T& value) {
  if (const auto member = json.find(name); member != json.end() && !member->is_null()) member->get_to(value);
}

void read(const Json& json, const char* name, std::optional<std::string>& value) {
  if (json.contains(name) && !json[name].is_null()) value = json[name].get<std::string>();
}

void read(const Json& json, const char* name, std::optional<Location>& value) {
  if (!json.contains(name) || json[name].is_null()) return;
  json[name].at("file").get_to(value.emplace().file);
  read(json[name], "line", value->line);
  read(json[name], "column", value->column);
}

void read(const Json& json, const char* name, std::vector<ExcerptLine>& lines) {
  if (!json.contains(name)) return;
  for (const Json& line : json[name]) {
    lines.push_back({line.at("log_line").get<std::uint64_t>(), line.at("text").get<std::string>()});
  }
}

template <typename Enum>
Enum read_enum(const Json& json, const char* name, Enum last) {
  const auto text = json.at(name).get<std::string>();
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (to_string(static_cast<Enum>(i)) == text) return static_cast<Enum>(i);
  }
  throw std::runtime_error(fmt::format("not a buildwhy report: `{}` is no {}", safe_line(text, 40), name));
}

Finding read_finding(const Json& json) {
  Finding finding;
  json.at("rule").get_to(finding.rule);
  json.at("title").get_to(finding.title);
  finding.role = read_enum(json, "role", Role::warning);
  finding.confidence = read_enum(json, "confidence", Confidence::low);
  finding.owner = read_enum(json, "owner", Owner::either);
  for (const Json& fix : json.at("fixes")) {
    finding.fixes.push_back({fix.at("text").get<std::string>(), {}});
    read(fix, "command", finding.fixes.back().command);
  }
  read(json, "category", finding.category);
  read(json, "retryable", finding.retryable);
  read(json, "why", finding.why);
  read(json, "log_line", finding.log_line);
  read(json, "count", finding.count);
  read(json, "location", finding.location);
  read(json, "excerpt", finding.excerpt);
  read(json, "fingerprint", finding.fingerprint);
  read(json, "message", finding.message);
  read(json, "evidence", finding.evidence);
  read(json, "user_location", finding.user_location);
  read(json, "units", finding.units);
  read(json, "failing_command", finding.failing_command);
  read(json, "hints", finding.hints);
  read(json, "check", finding.check);
  read(json, "link", finding.link);
  read(json, "from_project", finding.from_project);
  read(json, "minor", finding.minor);
  return finding;
}

Build read_build(const Json& json) {
  Build build;
  build.outcome = read_enum(json, "outcome", Outcome::incomplete);
  for (const auto& entry : json.at("environment").items()) {
    Fact& fact = build.environment[entry.key()];
    entry.value().at("value").get_to(fact.value);
    read(entry.value(), "log_line", fact.log_line);
  }
  for (const Json& finding : json.at("findings")) build.findings.push_back(read_finding(finding));
  read(json, "first_line", build.first_line);
  read(json, "last_line", build.last_line);
  read(json, "command", build.command);
  read(json, "warning_count", build.warning_count);
  read(json, "warning_kinds", build.warning_kinds);
  read(json, "omitted_findings", build.omitted_findings);
  read(json, "missing_facts", build.missing_facts);
  return build;
}

Report read_report(const Json& json) {
  if (const int version = json.at("schema_version").get<int>(); version != kSchemaVersion) {
    throw std::runtime_error(
        fmt::format("the report has schema version {}, and this buildwhy reads {}", version, kSchemaVersion));
  }
  Report report;
  json.at("source").get_to(report.source);
  report.outcome = read_enum(json, "outcome", Outcome::not_a_log);
  for (const Json& build : json.at("builds")) report.builds.push_back(read_build(build));
  read(json, "line_count", report.line_count);
  read(json, "omitted_builds", report.omitted_builds);
  read(json, "notes", report.notes);
  return report;
}

// The length of the object that `text` starts with, or of all the text if that is not closed.
std::size_t object_length(std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      if (c == '\\') ++at;
    } else if (is_one_of(c, "{[") && ++depth > kMaxDepth) {
      throw std::runtime_error("not a buildwhy report: it is nested too deeply");
    } else if (is_one_of(c, "}]") && depth > 0 && std::exchange(depth, depth - 1) == 1) {
      return at + 1;
    }
  }
  return text.size();
}

}  // namespace

bool looks_like_json_report(std::string_view start) {
  start = from_first_value(start);
  return start.starts_with('{') && from_first_value(start.substr(1)).starts_with("\"schema_version\"");
}

std::vector<Report> read_json_reports(std::string_view text) {
  std::vector<Report> reports;
  try {
    do {
      const std::size_t length = object_length(text);
      reports.push_back(read_report(Json::parse(text.substr(0, length))));
      text = from_first_value(text.substr(length));
    } while (!text.empty());
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw std::runtime_error("not a buildwhy report: " + safe_line(reason.substr(reason.find("] ") + 2), 160));
  }
  return reports;
}

}  // namespace buildwhy
