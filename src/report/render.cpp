#include "buildwhy/render.hpp"

#include "report/annotations.hpp"
#include "report/code_scanning.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/markdown_writer.hpp"
#include "report/text_writer.hpp"

namespace buildwhy {
namespace {

template <typename Writer>
std::string render_page(std::span<const Report> reports, const RenderOptions& options) {
  Writer writer(options);
  write_reports(writer, reports, options);
  return writer.str();
}

}  // namespace

std::string render(std::span<const Report> reports, Format format, const RenderOptions& options) {
  switch (format) {
    case Format::text:
      return render_page<TextWriter>(reports, options);
    case Format::markdown:
      return render_page<MarkdownWriter>(reports, options);
    case Format::github:
      return render_github(collect_for_ci(reports, Selection::notable, options));
    case Format::azure:
      return render_azure(collect_for_ci(reports, Selection::notable, options));
    case Format::gitlab:
      return render_gitlab(collect_for_ci(reports, Selection::with_warnings, options));
    case Format::sarif:
      return render_sarif(collect_for_ci(reports, Selection::with_warnings, options));
    case Format::junit:
      return render_junit(reports, options);
    case Format::json:
      break;
  }
  std::string lines;
  for (const Report& report : reports) lines += render_json(report);
  return lines;
}

std::string render(const Report& report, Format format, const RenderOptions& options) {
  return render(std::span(&report, 1), format, options);
}

}  // namespace buildwhy
