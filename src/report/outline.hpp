// The order in which a report tells its story, apart from how a format writes each part.
#pragma once

#include <span>
#include <string_view>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"
#include "report/wording.hpp"

namespace buildwhy {

// `brief` is the title, the message's line and the best fix.
enum class Detail { title, brief, full };

// Everything that it is given has been cleaned.
class Page {
 public:
  virtual ~Page() = default;

  virtual void heading(std::string_view text) = 0;
  virtual void finding(const Finding& finding, Detail detail) = 0;
  virtual void remarks(std::span<const Remark> remarks) = 0;
};

void write_reports(Page& page, std::span<const Report> reports, const RenderOptions& options);
void write_build(Page& page, const Build& build, const RenderOptions& options);

}  // namespace buildwhy
