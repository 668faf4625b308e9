#include "report/triage.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Report named(Report report, const std::string& source, const Environment& environment = {}) {
  report.source = source;
  report.builds[0].environment = environment;
  return report;
}

std::vector<Report> matrix() {
  return {named(failure(error_saying("odd")), "a.log"),
          named(failure(missing_header()), "b.log", {{"gcc", {"13", 1}}, {"cuda", {"12.4", 2}}}),
          named(failure(missing_header()), "c.log", {{"gcc", {"13", 7}}, {"cuda", {"11.8", 8}}}),
          named(report_of(Outcome::no_failure, {}), "d.log"), named(report_of(Outcome::incomplete, {}), "e.log")};
}

std::string table_of(const std::vector<Report>& reports, Format format) {
  Triage triage;
  for (const Report& report : reports) triage.add(report);
  triage.add_unreadable("f.log", "permission denied");
  return triage.render(format);
}

TEST(Triage, GroupsByCauseLargestFirst) {
  EXPECT_EQ(table_of(matrix(), Format::text),
            R"(6 logs: 3 failed from 2 causes, 1 with no failure, 1 incomplete, 1 unreadable

2 logs [native/missing-header]: cannot find header `zlib.h`
  in: b.log, c.log
  all with: GCC 13
  fix: install `zlib1g-dev`
         sudo apt-get install zlib1g-dev

1 log [core/error]: odd
  in: a.log

Apart from these
  cancelled or cut off: e.log
  unreadable: f.log (permission denied)
)");
}

TEST(Triage, NoFormatDependsOnTheOrderOfTheLogs) {
  std::vector<Report> reversed = matrix();
  std::ranges::reverse(reversed);
  for (int i = 0; i <= static_cast<int>(Format::junit); ++i) {
    const std::string table = table_of(matrix(), static_cast<Format>(i));
    EXPECT_THAT(table, HasSubstr("zlib.h"));
    EXPECT_EQ(table, table_of(reversed, static_cast<Format>(i)));
  }
}

TEST(Triage, AnnotatesEachGroupOnce) {
  const std::string annotations = table_of(matrix(), Format::github);
  EXPECT_EQ(std::ranges::count(annotations, '\n'), 2);
  EXPECT_THAT(annotations,
              AllOf(testing::StartsWith("::error title=2 logs%3A cannot find"), HasSubstr("b.log, c.log")));
}

TEST(Triage, KeepsCountingPastItsBounds) {
  std::vector<Report> reports;
  reports.reserve(2500);
  for (int i = 0; i < 2500; ++i) reports.push_back(failure(error_saying("error " + std::to_string(i))));
  EXPECT_THAT(table_of(reports, Format::text),
              AllOf(HasSubstr("2500 failed"), HasSubstr("500 logs [core/error]: other failures of this kind"),
                    HasSubstr("and 497 more"), HasSubstr("1901 smaller groups")));
}

}  // namespace
}  // namespace buildwhy
