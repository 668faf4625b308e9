#include "report/markdown_writer.hpp"

#include <fmt/core.h>

#include <vector>

#include "report/abridge.hpp"
#include "report/markdown_text.hpp"
#include "report/safe_text.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

// GitHub drops a summary of more than 1 MiB whole.
constexpr std::size_t kMaxBytes = 1'000'000;

std::string where(const Finding& finding) {
  std::vector<std::string> parts{"`" + finding.rule + "`"};
  if (finding.location) parts.push_back("at `" + place(*finding.location) + "`");
  if (finding.user_location) parts.push_back("from `" + place(*finding.user_location) + "`");
  if (finding.units.size() > 1) parts.push_back("in " + counted(finding.units.size(), "file"));
  if (std::string qualifier = caveat(finding); !qualifier.empty()) parts.push_back(qualifier);
  return markdown_inline(join(parts, ", ")) + "\n";
}

}  // namespace

void MarkdownWriter::block(std::string_view markdown) {
  if (markdown.empty()) return;
  const std::string safe = defuse(markdown);
  if (out_.size() + safe.size() > kMaxBytes) {
    overflowed_ = true;
    return;
  }
  out_.append(out_.empty() ? "" : "\n").append(safe);
}

void MarkdownWriter::heading(std::string_view text) { block("### " + markdown_inline(text) + "\n"); }

void MarkdownWriter::finding(const Finding& finding, Detail detail) {
  const std::string title = all_ ? finding.title : abridge(finding.title, kTitleColumns);
  std::vector<std::string> blocks{fmt::format("#### {}: {}\n", severity(finding), markdown_inline(title)),
                                  where(finding)};
  if (detail != Detail::title) {
    const auto quoted =
        all_ ? with_carets_aligned(finding.excerpt) : abridge(finding.excerpt, finding.log_line, {.lines = 8});
    blocks.push_back(markdown_excerpt(quoted));
    if (detail == Detail::full && !finding.why.empty()) blocks.push_back(markdown_labelled("why", finding.why));
    if (detail == Detail::full)
      blocks.push_back(markdown_excerpt(all_ ? finding.evidence : abridge(finding.evidence, 0)));
    blocks.push_back(markdown_fixes(fix_label(finding), finding.fixes));
    if (!finding.link.empty()) blocks.push_back(markdown_link(finding.link));
  }
  std::erase(blocks, "");
  block(join(blocks, "\n"));
}

void MarkdownWriter::remarks(std::span<const Remark> remarks) {
  // Paragraphs, since a list would run on from that of the fixes.
  for (const Remark& remark : remarks) block(markdown_labelled(remark.label, remark.text));
}

std::string MarkdownWriter::str() const {
  return overflowed_ ? out_ + "\nSome of the report is left out, to fit a job summary.\n" : out_;
}

std::string markdown_fixes(std::string_view label, std::span<const Fix> fixes) {
  std::string out;
  for (const Fix& fix : fixes) {
    out += "- " + markdown_labelled(label, fix.text);
    if (fix.command) out += markdown_fence(*fix.command, "sh", 2);
  }
  return out;
}

}  // namespace buildwhy
