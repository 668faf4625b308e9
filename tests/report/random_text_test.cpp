#include <gmock/gmock.h>

#include <random>

#include "buildwhy/render.hpp"
#include "report/issue.hpp"
#include "report/path_mapper.hpp"
#include "report/redactor.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

// Joins the pieces that the shortening, wrapping, escaping and masking look for, in any order.
class Scrambler {
 public:
  std::string text() {
    static const std::string pieces =
        " ,    "
        ",\n,\r,\t,\x1b,\x1b[,\x1b],\a,\xff,\xe9\x94,错,\u00a0,\u0301,#,##,[,],vso,::,`,```,<,>,|,^,~,\\,/"
        ",..,C:\\,(,\",',"
        "%,@,=,-I,[with ,operator,std::map<,a-long-folder-name/,word,12,10.1.2.3,https://,bob:,ghp_,aB3dE7gH1kL9mN5p,"
        "A_TOKEN=,--password ,/home/,-----BEGIN ,-----END ,PRIVATE KEY-----,***";
    static const std::vector<std::string_view> choices = split(pieces, ',');
    std::string out;
    for (auto count = random_() % (random_() % 4 == 0 ? 200 : 12); count > 0; --count) {
      out += choices[random_() % choices.size()];
    }
    return out;
  }

  Report report() {
    Finding cause = missing_header();
    for (std::string* field : {&cause.title, &cause.why, &cause.message, &cause.failing_command, &cause.link,
                               &cause.location->file, &cause.fixes[0].text, &*cause.fixes[0].command}) {
      *field = text();
    }
    for (ExcerptLine& line : cause.excerpt) line.text = text();
    cause.units = {text()};
    Report result = failure(cause);
    result.source = text();
    result.builds[0].command = text();
    return result;
  }

 private:
  std::mt19937 random_{1};
};

TEST(RandomText, EveryOutputIsPrintableAndHoldsNoCiCommand) {
  Scrambler scrambler;
  const PathResolver resolve = make_path_resolver("/r", [] { return std::vector<std::string>{"word"}; });
  for (std::size_t round = 0; round < 300; ++round) {
    const Report report = scrambler.report();
    const Issue issue = draft_issue(report, {"a/b"});
    std::string out =
        render_verdict(issue, {.width = 50}) + issue.body + render_issue_json(issue) + render_reply(report);
    for (const Format format :
         {Format::text, Format::json, Format::markdown, Format::gitlab, Format::sarif, Format::junit}) {
      out += render(report, format, {.all = round % 5 == 0, .width = round % 100, .resolve = resolve});
    }
    for (const std::string_view line : split(out, '\n')) {
      ASSERT_EQ(printable(line), line);
      ASSERT_EQ(defuse(line), line);
    }
  }
}

TEST(RandomText, RedactingKeepsEveryLine) {
  Scrambler scrambler;
  for (int round = 0; round < 2000; ++round) {
    const std::string text = scrambler.text();
    LogRedactor redactor;
    redactor.feed(text);
    ASSERT_EQ(std::ranges::count(redactor.finish(), '\n'), std::ranges::count(text, '\n')) << text;
  }
}

}  // namespace
}  // namespace buildwhy
