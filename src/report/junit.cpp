#include "report/junit.hpp"

#include <fmt/core.h>

#include <map>

#include "report/ci_finding.hpp"
#include "report/masker.hpp"
#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

// `text` is cleaned, so it holds no character that XML forbids. A `#` could open a CI command.
std::string xml(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (is_one_of(c, "&<>\"#")) {
      out += fmt::format("&#{};", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out;
}

struct Cases {
  std::string elements;
  std::size_t failures = 0;
  std::size_t skipped = 0;
};

Cases cases_of(const Report& report, const std::string& suite, const RenderOptions& options) {
  Cases cases;
  std::map<std::string, int> names;
  for (const CiFinding& item : collect_for_ci({&report, 1}, Selection::notable, options)) {
    if (item.finding.role != Role::root_cause) continue;
    const std::string title = xml(ci_title(item));
    // GitLab keeps only the first case of a name.
    const int repeat = ++names[title];
    cases.elements += fmt::format(
        "    <testcase classname=\"{}\" name=\"{}{}\"{}>\n"
        "      <failure message=\"{}\" type=\"{}\">{}</failure>\n"
        "    </testcase>\n",
        suite, title, repeat > 1 ? fmt::format(" ({})", repeat) : "",
        item.place ? fmt::format(" file=\"{}\"", xml(item.place->file)) : "", title, xml(item.finding.rule),
        xml(ci_body(item)));
    ++cases.failures;
  }
  if (cases.failures > 0) return cases;

  cases.elements = fmt::format("    <testcase classname=\"{}\" name=\"build\"", suite);
  if (report.outcome == Outcome::no_failure) {
    cases.elements += "/>\n";
  } else {
    cases.elements += fmt::format("><skipped message=\"the input {}\"/></testcase>\n", outcome_phrase(report.outcome));
    cases.skipped = 1;
  }
  return cases;
}

}  // namespace

std::string render_junit(std::span<const Report> reports, const RenderOptions& options) {
  std::string out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"buildwhy\">\n";
  for (const Report& report : reports) {
    const std::string suite = xml(cleaned(report.source));
    const Cases cases = cases_of(report, suite, options);
    out += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n{}  </testsuite>\n", suite,
        cases.failures > 0 ? cases.failures : 1, cases.failures, cases.skipped, cases.elements);
  }
  return out + "</testsuites>\n";
}

}  // namespace buildwhy
