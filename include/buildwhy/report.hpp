// The result of a diagnosis, as plain data. Text in it comes from the log as bytes: it may hold secrets, control
// characters and invalid UTF-8. `render` makes it safe for each format.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace buildwhy {

enum class Outcome { failed, no_failure, incomplete, not_a_log };
enum class Role { root_cause, context, consequence, warning };
enum class Confidence { high, medium, low };
enum class Owner { environment, project, either };

// A place in a source file, spelled as the log spells it. A line or column of 0 is unknown.
struct Location {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  bool operator==(const Location&) const = default;
};

struct Fix {
  std::string text;
  std::optional<std::string> command;

  bool operator==(const Fix&) const = default;
};

struct ExcerptLine {
  std::uint64_t log_line = 0;
  std::string text;

  bool operator==(const ExcerptLine&) const = default;
};

struct Finding {
  std::string rule;
  std::optional<std::string> category;
  Role role = Role::warning;
  Confidence confidence = Confidence::low;
  Owner owner = Owner::either;
  bool retryable = false;
  std::string title;
  std::string why;
  std::vector<Fix> fixes;
  std::uint64_t log_line = 0;  // The first occurrence's message line, counted as `grep -n` counts; 0 if it has none.
  std::uint64_t count = 1;
  std::optional<Location> location;
  std::vector<ExcerptLine> excerpt;  // The message in log order, with what led to it and its notes.
  std::string fingerprint;

  std::string message;                    // The tool's own words, rejoined, without the place and the severity.
  std::vector<ExcerptLine> evidence;      // Lines elsewhere in the log that `why` rests on.
  std::optional<Location> user_location;  // For an error in a library's file: the user's own line that led there.
  std::vector<std::string> units;         // The files that were being compiled.
  std::string failing_command;            // The compiler or linker call, if the log shows it.
  std::string check;                      // The one check that decides whose fault it is, where `owner` is `either`.
  std::vector<std::string> hints;         // The rules that added to a general rule's advice.
  std::string link;                       // A project rule's page about this failure.
  bool from_project = false;              // A project's own rule made this finding.
  bool minor = false;                     // Counted in a short report, and listed only in a full one.

  bool operator==(const Finding&) const = default;
};

// Something known about the machine that ran the build. A `log_line` of 0 means that it was probed, not read.
struct Fact {
  std::string value;
  std::uint64_t log_line = 0;

  bool operator==(const Fact&) const = default;
};

using Environment = std::map<std::string, Fact, std::less<>>;

struct Build {
  std::uint64_t first_line = 0;
  std::uint64_t last_line = 0;
  Outcome outcome = Outcome::no_failure;
  Environment environment;
  std::vector<Finding> findings;  // Ordered by role, best first. Errors that the build got past come last, as
  // minor warnings that are not in `warning_count`.

  std::string command;                     // What the user ran, if the log shows it.
  std::uint64_t warning_count = 0;         // Every warning, with repeats, whether or not it is among the findings.
  std::uint64_t warning_kinds = 0;         // The kinds among the warnings that were kept.
  std::uint64_t omitted_findings = 0;      // Messages left out to keep memory flat.
  std::vector<std::string> missing_facts;  // Versions that would have made a fix more exact.

  bool operator==(const Build&) const = default;
};

struct Report {
  std::string source;
  Outcome outcome = Outcome::no_failure;
  std::vector<Build> builds;

  std::uint64_t line_count = 0;
  std::uint64_t omitted_builds = 0;  // Builds left out to keep memory flat.
  std::vector<std::string> notes;    // About the report itself: a rule that was ignored, where the log was saved.

  bool operator==(const Report&) const = default;
};

// The names that JSON and rule files use.
std::string_view to_string(Outcome outcome);
std::string_view to_string(Role role);
std::string_view to_string(Confidence confidence);
std::string_view to_string(Owner owner);

// The first root cause of the last failed build, or null. It lives as long as the report.
const Finding* main_cause(const Report& report);

}  // namespace buildwhy
