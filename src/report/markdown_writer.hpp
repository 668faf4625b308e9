// Lays out cleaned findings as GitHub-flavoured Markdown.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "buildwhy/render.hpp"
#include "report/outline.hpp"

namespace buildwhy {

class MarkdownWriter final : public Page {
 public:
  explicit MarkdownWriter(const RenderOptions& options = {}) : all_(options.all) {}

  // Adds whole blocks of Markdown, ending in LF. Those that would pass the limit of a job summary are left out.
  void block(std::string_view markdown);

  void heading(std::string_view text) override;
  void finding(const Finding& finding, Detail detail) override;
  void remarks(std::span<const Remark> remarks) override;

  // The document, in which nothing acts as a CI command.
  [[nodiscard]] std::string str() const;

 private:
  bool all_;
  std::string out_;
  bool overflowed_ = false;
};

// A list of a cleaned finding's fixes, each with its command; empty for none.
std::string markdown_fixes(std::string_view label, std::span<const Fix> fixes);

}  // namespace buildwhy
