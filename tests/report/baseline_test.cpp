#include "report/baseline.hpp"

#include <gtest/gtest.h>

#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

TEST(Baseline, HidesOldWarningsThatMoved) {
  Report report = report_of(Outcome::no_failure, {warning_at("a.c", 9, "w")});
  EXPECT_TRUE(has_warnings(report));
  apply_baseline(report, report_of(Outcome::no_failure, {warning_at("a.c", 5, "w")}));
  EXPECT_FALSE(has_warnings(report));
  EXPECT_EQ(report.notes, std::vector<std::string>{"hid 1 message that the baseline has too"});
}

TEST(Baseline, ASecondWarningOfAKindIsNew) {
  Report report = report_of(Outcome::no_failure, {warning_at("a.c", 2, "w"), warning_at("a.c", 5, "w")});
  apply_baseline(report, report_of(Outcome::no_failure, {warning_at("a.c", 5, "w")}));
  const Build& build = report.builds[0];
  ASSERT_EQ(build.findings.size(), 1U);
  EXPECT_EQ(build.findings[0].location->line, 2U);
  EXPECT_FALSE(build.findings[0].minor);
  EXPECT_EQ(build.warning_count, 1U);
}

TEST(Baseline, AllowsForWarningsThatWereOnlyCounted) {
  Report baseline = report_of(Outcome::no_failure, {});
  baseline.builds[0].warning_count = 5000;
  Report report = baseline;
  apply_baseline(report, baseline);
  EXPECT_FALSE(has_warnings(report));
}

TEST(Baseline, ANewErrorThatTheBuildGotPastIsNoWarning) {
  const Report baseline = report_of(Outcome::no_failure, {warning_at("a.c", 5, "w")});
  Report report = baseline;
  report.builds[0].findings.push_back({.rule = "passed-error", .fingerprint = "e", .minor = true});
  apply_baseline(report, baseline);
  EXPECT_FALSE(has_warnings(report));
}

TEST(Baseline, NeverHidesAFailure) {
  Report report = failure(missing_header());
  apply_baseline(report, failure(missing_header()));
  EXPECT_EQ(report, failure(missing_header()));
}

TEST(Baseline, SaysWhatChangedInTheToolchain) {
  Report baseline = report_of(Outcome::no_failure, {});
  baseline.builds[0].environment = {{"cmake", {"3.31", 1}}, {"gcc", {"13.2", 2}}, {"package", {"a", 3}}};
  Report report = report_of(Outcome::failed, {missing_header(), warning_at("a.c", 1, "w")});
  report.builds[0].environment = {
      {"cmake", {"4.0", 1}}, {"gcc", {"13.2.0", 2}}, {"package", {"b", 3}}, {"cuda", {"12", 4}}};
  apply_baseline(report, baseline);
  EXPECT_EQ(report.builds[0].findings.at(1).title, "since the baseline, CMake 3.31 became 4.0");
}

}  // namespace
}  // namespace buildwhy
