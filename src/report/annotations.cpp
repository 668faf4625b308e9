#include "report/annotations.hpp"

#include <fmt/core.h>

#include <map>

#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

constexpr int kMaxPerLevel = 10;

// Both systems write a special character as `%XX`, and differ in which they are and in how they write `%` itself.
std::string escape(std::string_view text, std::string_view percent, std::string_view special) {
  std::string out;
  for (const char c : text) {
    if (c == '%') {
      out += percent;
    } else if (c == '\n' || c == '\r' || is_one_of(c, special)) {
      out += percent_encode({&c, 1});
    } else {
      out += c;
    }
  }
  return out;
}

std::string github_property(std::string_view text) { return escape(defuse(text), "%25", ":,"); }
std::string azure_property(std::string_view text) { return escape(defuse(text), "%AZP25", "];"); }
std::string azure_message(std::string_view text) { return escape(text, "%AZP25", ""); }

}  // namespace

std::string render_github(std::span<const CiFinding> findings) {
  std::string out;
  std::map<std::string_view, int> counts;
  for (const CiFinding& item : findings) {
    const std::string_view level = item.finding.role == Role::context ? "notice" : severity(item.finding);
    if (++counts[level] > kMaxPerLevel) continue;
    out += fmt::format("::{} ", level);
    if (item.place) {
      out += fmt::format("file={},", github_property(item.place->file));
      if (item.place->line != 0) out += fmt::format("line={},", item.place->line);
      if (item.place->line != 0 && item.place->column != 0) out += fmt::format("col={},", item.place->column);
    }
    out += fmt::format("title={}::{}\n", github_property(cut_to_bytes(defuse(ci_title(item)), 255)),
                       escape(ci_body(item), "%25", ""));
  }
  return out;
}

std::string render_azure(std::span<const CiFinding> findings) {
  std::string out;
  std::map<std::string_view, int> counts;
  for (const CiFinding& item : findings) {
    const std::string_view type = item.finding.role == Role::root_cause ? "error" : "warning";
    if (++counts[type] > kMaxPerLevel) continue;
    out += fmt::format("##vso[task.logissue type={};", type);
    if (item.place) {
      out += fmt::format("sourcepath={};", azure_property(item.place->file));
      if (item.place->line != 0) out += fmt::format("linenumber={};", item.place->line);
      if (item.place->column != 0) out += fmt::format("columnnumber={};", item.place->column);
    }
    out += fmt::format("code={};]{}\n", azure_property(item.finding.rule),
                       azure_message(defuse(ci_title(item)) + "\n" + ci_body(item)));
  }
  return out;
}

std::string azure_summary_command(std::string_view path) {
  return "##vso[task.uploadsummary]" + azure_message(path) + "\n";
}

}  // namespace buildwhy
