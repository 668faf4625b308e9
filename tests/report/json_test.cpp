#include <gmock/gmock.h>

#include "buildwhy/render.hpp"
#include "report/json_reader.hpp"
#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

using testing::HasSubstr;

TEST(Json, EveryFieldComesBack) {
  Finding cause = missing_header();
  cause.retryable = cause.from_project = cause.minor = true;
  cause.count = 3;
  cause.evidence = {{2, "a ###[b] ##vso[c] \"}{\\"}};
  cause.user_location = Location{"b.c"};
  cause.units = {"a.c"};
  cause.failing_command = "cc -c a.c";
  cause.check = "look";
  cause.link = "https://example.com";
  const Report report{
      "a.log", Outcome::failed, {{1, 9, Outcome::failed, {{"gcc", {"13", 2}}}, {cause}, "make", 4, 2, 1, {"cuda"}}}, 9,
      1,       {"saved"}};

  const std::string json = render(std::vector{report, report}, Format::json);
  EXPECT_EQ(std::ranges::count(json, '\n'), 2);
  EXPECT_THAT(json, testing::Not(HasSubstr("##")));
  EXPECT_TRUE(looks_like_json_report(json));
  EXPECT_EQ(read_json_reports(json), (std::vector{report, report}));
}

TEST(Json, InvalidUtf8IsReplaced) {
  const Report report = read_json_reports(render(failure(error_saying("caf\xe9")), Format::json)).at(0);
  EXPECT_EQ(main_cause(report)->title, "caf\ufffd");
}

TEST(Json, ReadsAPrettyPrintedReportWithoutTheAddedFields) {
  const std::string json =
      "\xEF\xBB\xBF{\n  \"schema_version\": 1,\n  \"source\": \"a\", \"outcome\": \"no_failure\", \"builds\": []\n}\n";
  EXPECT_TRUE(looks_like_json_report(json));
  EXPECT_EQ(read_json_reports(json), (std::vector<Report>{{"a"}}));
  EXPECT_FALSE(looks_like_json_report(R"({"reason": "compiler-message"})"));
}

TEST(Json, RefusesAnythingElse) {
  const std::string good = render(failure(missing_header()), Format::json);
  for (const std::string& bad :
       {std::string(), std::string("[1]"), good.substr(0, 200), good + "more", std::string(R"({"schema_version":2})"),
        std::string(100'000, '['), std::string(R"({"schema_version":1,"source":"a","outcome":"odd","builds":[]})")}) {
    EXPECT_THROW(read_json_reports(bad), std::runtime_error) << bad.substr(0, 80);
  }
}

}  // namespace
}  // namespace buildwhy
