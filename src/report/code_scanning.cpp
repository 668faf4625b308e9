#include "report/code_scanning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "report/json.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

using Json = nlohmann::ordered_json;

// GitHub keeps no more.
constexpr std::size_t kMaxResults = 5000;

// Both systems merge results with equal fingerprints, and one problem may be at several lines of a file.
class UniqueFingerprints {
 public:
  std::string next(const Finding& finding) {
    return fmt::format("{}:{}", finding.fingerprint, ++seen_[finding.fingerprint]);
  }

 private:
  std::map<std::string, int> seen_;
};

// In SARIF's plain text, `[text](target)` is a link.
Json sarif_text(std::string_view text) { return {{"text", replace_all(text, "](", "] (")}}; }

Json sarif_rule(const CiFinding& item) {
  const Finding& finding = item.finding;
  const std::string why = finding.why.empty() ? ci_title(item) : cut_to_bytes(finding.why, 1000);
  Json tags = Json::array({"build"});
  if (finding.category && *finding.category != "build") tags.push_back(*finding.category);
  // A title holds one finding's names, and the rule's description is shown above all of them.
  return {{"id", finding.rule},
          {"shortDescription", sarif_text(finding.rule)},
          {"fullDescription", sarif_text(why)},
          {"help", sarif_text("Run `buildwhy explain " + finding.rule + "` for the rule's causes and fixes.")},
          {"defaultConfiguration", {{"level", severity(finding)}}},
          {"properties", {{"tags", tags}, {"precision", to_string(finding.confidence)}}}};
}

Json sarif_location(const Location& location) {
  Json region = {{"startLine", location.line}};
  if (location.column != 0) region["startColumn"] = location.column;
  return {{"physicalLocation", {{"artifactLocation", {{"uri", percent_encode(location.file)}}}, {"region", region}}}};
}

}  // namespace

std::string render_sarif(std::span<const CiFinding> findings) {
  Json rules = Json::array();
  Json results = Json::array();
  std::map<std::string_view, std::size_t> rule_indexes;
  UniqueFingerprints fingerprints;
  for (const CiFinding& item : findings.first(std::min(findings.size(), kMaxResults))) {
    const auto [rule, is_new] = rule_indexes.try_emplace(item.finding.rule, rules.size());
    if (is_new) rules.push_back(sarif_rule(item));
    results.push_back({{"ruleId", item.finding.rule},
                       {"ruleIndex", rule->second},
                       {"level", severity(item.finding)},
                       {"message", sarif_text(ci_title(item) + "\n" + ci_body(item))},
                       {"locations", Json::array({sarif_location(place_or_log(item))})},
                       {"partialFingerprints", {{"primaryLocationLineHash", fingerprints.next(item.finding)}}}});
  }
  const Json driver = {{"name", "buildwhy"}, {"semanticVersion", BUILDWHY_VERSION}, {"rules", rules}};
  const Json run = {{"tool", {{"driver", driver}}}, {"results", results}};
  return json_line({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({run})}});
}

std::string render_gitlab(std::span<const CiFinding> findings) {
  Json issues = Json::array();
  UniqueFingerprints fingerprints;
  for (const CiFinding& item : findings) {
    const Finding& finding = item.finding;
    std::string description = ci_title(item);
    if (!finding.fixes.empty()) description += ". Fix: " + cut_to_bytes(finding.fixes.front().text, 400);
    const std::string_view lesser = finding.role == Role::warning ? "minor" : "info";
    const Location location = place_or_log(item);
    issues.push_back({{"description", description},
                      {"check_name", finding.rule},
                      {"fingerprint", fingerprints.next(finding)},
                      {"severity", finding.role == Role::root_cause ? "blocker" : lesser},
                      {"location", {{"path", location.file}, {"lines", {{"begin", location.line}}}}}});
  }
  return json_line(issues);
}

}  // namespace buildwhy
