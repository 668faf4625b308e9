// Lays out cleaned text for a terminal: wrapping, colour, findings.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"
#include "report/outline.hpp"

namespace buildwhy {

enum class Style { plain, strong, faint, error, warning, note, fix };

class TextWriter final : public Page {
 public:
  explicit TextWriter(const RenderOptions& options);

  // Separates what follows by one empty line, unless nothing precedes or follows.
  void gap() { gap_ = !out_.empty(); }

  // Wrapped at spaces. `label` starts it, in its own style.
  void paragraph(std::size_t indent, std::string_view label, Style label_style, std::string_view text,
                 Style style = Style::plain);

  // Never wrapped, so that it can be copied or opened. It may have many lines.
  void verbatim(std::size_t indent, std::string_view text, Style style = Style::plain);

  void fix(std::string_view label, const Fix& fix);

  void heading(std::string_view text) override;
  // A fix that was written before is left out of a brief finding.
  void finding(const Finding& finding, Detail detail) override;
  void remarks(std::span<const Remark> remarks) override;

  // The text, in which nothing acts as a CI command.
  [[nodiscard]] std::string str() const;

 private:
  void line(std::string_view text);
  [[nodiscard]] std::string styled(std::string_view text, Style style) const;
  [[nodiscard]] std::string abridged(std::string_view text, std::size_t columns) const;
  [[nodiscard]] std::vector<ExcerptLine> chosen(const std::vector<ExcerptLine>& lines, std::uint64_t message_line,
                                                std::size_t count, std::size_t gutter) const;
  void quote(std::span<const ExcerptLine> lines, std::size_t gutter);
  void places(const Finding& finding, std::span<const ExcerptLine> quoted, Detail detail);

  bool all_;
  bool colour_;
  std::size_t width_;
  std::string out_;
  bool gap_ = false;
  bool after_finding_ = false;
  std::vector<Fix> written_;
};

}  // namespace buildwhy
