#include <gmock/gmock.h>

#include "buildwhy/render.hpp"
#include "report/annotations.hpp"
#include "report/path_mapper.hpp"
#include "report/strings.hpp"
#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

RenderOptions in_project() {
  return {.resolve = make_path_resolver("/r", [] { return std::vector<std::string>{"src/io.c", "a,b;c%.c"}; })};
}

TEST(Annotations, GitHub) {
  EXPECT_EQ(
      render(failure(missing_header()), Format::github, in_project()),
      "::error file=src/io.c,line=3,col=10,title=cannot find header `zlib.h`::zlib.h: No such file or directory%0A"
      "why: its development package is not installed%0Afix: install `zlib1g-dev`%0A"
      "    sudo apt-get install zlib1g-dev%0Afix: or add its folder with `-I`%0A"
      "(native/missing-header, line 12 of build.log)\n");
}

TEST(Annotations, EachSystemsEscapes) {
  Finding cause = error_saying("a::b, 5%0A");
  cause.location = Location{"a,b;c%.c", 4};
  EXPECT_THAT(render(failure(cause), Format::github, in_project()),
              StartsWith("::error file=a%2Cb;c%25.c,line=4,title=a%3A%3Ab%2C 5%250A::a::b, 5%250A%0A"));
  EXPECT_THAT(render(failure(cause), Format::azure, in_project()),
              StartsWith("##vso[task.logissue "
                         "type=error;sourcepath=a,b%3Bc%AZP25.c;linenumber=4;code=core/error;]a::b, 5%AZP250A%0A"));
  EXPECT_EQ(azure_summary_command("/t/a%.md"), "##vso[task.uploadsummary]/t/a%AZP25.md\n");
}

TEST(Annotations, AnErrorInALibraryLandsOnTheUsersLine) {
  Finding cause = missing_header();
  cause.location = Location{"/usr/include/c++/12/vector", 90, 1};
  EXPECT_THAT(render(failure(cause), Format::github, in_project()),
              AllOf(StartsWith("::error title="), HasSubstr("at: /usr/include/c++/12/vector:90:1")));
  cause.user_location = Location{"/app/src/io.c", 8};
  EXPECT_THAT(render(failure(cause), Format::github, in_project()), StartsWith("::error file=src/io.c,line=8,title="));
}

TEST(Annotations, CausesComeFirstMergedAndWithinTheLimits) {
  Finding warning = warning_at("src/io.c", 1, "w");
  warning.minor = false;
  std::vector reports{report_of(Outcome::no_failure, {warning}), failure(missing_header()), failure(missing_header())};
  for (int i = 0; i < 30; ++i) reports.push_back(failure(error_saying(std::to_string(i) + std::string(9000, '%'))));
  for (const Format format : {Format::github, Format::azure}) {
    const std::string out = render(reports, format, in_project());
    const std::vector<std::string_view> lines = split(out, '\n');
    ASSERT_EQ(lines.size(), 12U);
    EXPECT_THAT(std::string(lines[0]), HasSubstr("2 times"));
    EXPECT_THAT(std::string(lines[10]), HasSubstr("warning"));
    EXPECT_LT(replace_all(lines[1], format == Format::github ? "%25" : "%AZP25", "%").size(), 4096U);
  }
}

TEST(CodeScanning, TracksTheProjectsWarningsButNotALibrarys) {
  const Report report = report_of(Outcome::no_failure, {warning_at("src/io.c", 1, "w"), warning_at("src/io.c", 2, "w"),
                                                        warning_at("/usr/include/x.h", 3, "other")});
  for (const Format format : {Format::sarif, Format::gitlab}) {
    EXPECT_THAT(render(report, format, in_project()),
                AllOf(HasSubstr("\"w:1\""), HasSubstr("\"w:2\""), Not(HasSubstr("other"))));
  }
  EXPECT_EQ(render(report, Format::github, in_project()), "");
}

TEST(Markdown, StaysWithinAJobSummary) {
  const std::vector causes(300, error_saying(std::string(5000, 'x')));
  const std::string markdown = render(report_of(Outcome::failed, causes), Format::markdown, {.all = true});
  EXPECT_LT(markdown.size(), std::size_t{1} << 20);
  EXPECT_THAT(markdown, HasSubstr("```\n\nSome of the report is left out"));
}

}  // namespace
}  // namespace buildwhy
