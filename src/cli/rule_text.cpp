#include "cli/rule_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "report/safe_text.hpp"

namespace buildwhy {
namespace {

constexpr std::string_view kReferenceHead = R"(# Rules

`buildwhy rules list --format markdown` generates this page, and `buildwhy explain RULE` prints one entry. A name in
`{braces}` is filled in from the log. A report shows the first three fixes that apply to its log. To add a rule, see
[writing-rules.md](writing-rules.md).
)";

// A project's rule file is as little trusted as its log.
std::string safe_lines(const std::string& text, std::string_view indent) {
  std::string result;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::string indented = std::string(indent) + safe_line(line);
    indented.erase(indented.find_last_not_of(' ') + 1);
    result += indented + "\n";
  }
  return result;
}

// Code spans stay; elsewhere `<vector>` and `__device__` must not become markup.
std::string markdown_text(const std::string& text) {
  std::string result;
  bool in_code = false;
  const std::string line = safe_line(text);
  const bool spans_close = std::ranges::count(line, '`') % 2 == 0;
  for (const char byte : line) {
    if (byte == '`' && spans_close) {
      in_code = !in_code;
    } else if (!in_code && std::string_view("\\`<*_[").find(byte) != std::string_view::npos) {
      result += '\\';
    }
    result += byte;
  }
  return result;
}

std::string fenced(const std::string& text, std::string_view indent) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}text\n{2}{0}{1}\n", indent, fence, safe_lines(text, indent));
}

std::string traits(const RuleInfo& rule) {
  std::string text = rule.category.empty() ? "" : "category " + rule.category + ", ";
  if (!rule.level.empty()) text += "level " + rule.level + ", ";
  text += fmt::format("owner {}, {} confidence", to_string(rule.owner), to_string(rule.confidence));
  if (rule.retryable) text += ", retryable";
  if (!rule.fixes.empty())
    text += rule.proven ? ", first fix proven on a real build" : ", fixes not proven on a real build";
  if (rule.from_project) text += ", the project's own rule";
  return text;
}

std::string as_text(const RuleInfo& rule) {
  std::string text = safe_line(rule.title.empty() ? rule.id : rule.id + ": " + rule.title) + "\n";
  if (!rule.why.empty()) text += "  why: " + safe_line(rule.why) + "\n";
  for (const Fix& fix : rule.fixes) {
    text += "  fix: " + safe_line(fix.text) + "\n" + safe_lines(fix.command.value_or(""), "       $ ");
  }
  if (!rule.link.empty()) text += "  see: " + safe_line(rule.link) + "\n";
  if (!rule.examples.empty()) text += "\n  example:\n" + safe_lines(rule.examples.front(), "    | ");
  return text + "\n  " + safe_line(traits(rule) + "; from " + rule.file) + "\n";
}

std::string as_markdown(const RuleInfo& rule) {
  std::string text = "### " + markdown_text(rule.id) + "\n\n";
  if (!rule.title.empty()) text += "**" + markdown_text(rule.title) + "** ";
  text += "(" + traits(rule) + ")\n";
  if (!rule.why.empty()) text += "\n" + markdown_text(rule.why) + "\n";
  if (!rule.examples.empty()) text += "\n" + fenced(rule.examples.front(), "");
  if (!rule.fixes.empty()) text += "\n";
  for (const Fix& fix : rule.fixes) {
    text += "- " + markdown_text(fix.text) + "\n" + (fix.command ? fenced(*fix.command, "  ") : "");
  }
  if (!rule.link.empty()) text += "\nSee " + markdown_text(rule.link) + "\n";
  return text;
}

std::string as_json(const RuleInfo& rule) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json fixes = Json::array();
  for (const Fix& fix : rule.fixes)
    fixes.push_back({{"text", fix.text}, {"command", or_null(fix.command.value_or(""))}});
  const Json object{{"rule", rule.id},
                    {"category", or_null(rule.category)},
                    {"level", or_null(rule.level)},
                    {"confidence", to_string(rule.confidence)},
                    {"owner", to_string(rule.owner)},
                    {"retryable", rule.retryable},
                    {"title", rule.title},
                    {"why", rule.why},
                    {"fixes", fixes},
                    {"examples", rule.examples},
                    {"link", or_null(rule.link)},
                    {"file", rule.file},
                    {"from_project", rule.from_project},
                    {"proven", rule.proven}};
  return object.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

std::string as_reference(std::span<const RuleInfo> rules) {
  std::string text(kReferenceHead);
  std::string topic;
  for (const RuleInfo& rule : rules) {
    if (const std::string next = rule.id.substr(0, rule.id.find('/')); next != topic) {
      topic = next;
      text += "\n## " + markdown_text(topic) + "\n";
    }
    text += "\n" + as_markdown(rule);
  }
  return text;
}

std::string as_list(std::span<const RuleInfo> rules) {
  std::size_t width = 0;
  for (const RuleInfo& rule : rules) width = std::max(width, rule.id.size());
  std::string text;
  for (const RuleInfo& rule : rules) {
    const std::string summary = rule.title.empty() ? "(" + rule.level + ")" : rule.title;
    text +=
        fmt::format("{:{}}  {}{}\n", rule.id, width, safe_line(summary), rule.from_project ? " (the project's)" : "");
  }
  return text;
}

}  // namespace

std::string describe_rule(const RuleInfo& rule, Format format) {
  if (format == Format::json) return as_json(rule);
  return format == Format::markdown ? as_markdown(rule) : as_text(rule);
}

std::string describe_rules(std::span<const RuleInfo> rules, Format format) {
  if (format == Format::markdown) return as_reference(rules);
  if (format != Format::json) return as_list(rules);
  std::string text;
  for (const RuleInfo& rule : rules) text += as_json(rule);
  return text;
}

}  // namespace buildwhy
