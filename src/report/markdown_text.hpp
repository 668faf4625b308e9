// Puts cleaned text into GitHub-flavoured Markdown, so that it cannot become HTML, a link, a mention or structure.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "buildwhy/report.hpp"

namespace buildwhy {

// For one line of prose. What is between backticks stays code.
std::string markdown_inline(std::string_view text);

// `**Label:** text`, ending in LF. The label is not log text.
std::string markdown_labelled(std::string_view label, std::string_view text);

// A line that points to a rule's own page: the only link that a report makes.
std::string markdown_link(std::string_view url);

// A table's row, or with `header` its first two lines. The cells are prose.
std::string markdown_row(std::span<const std::string> cells);
std::string markdown_header(std::span<const std::string> cells);

// A code block, ending in LF. `indent` puts it inside a list item.
std::string markdown_fence(std::string_view text, std::string_view language, std::size_t indent = 0);

// A code block of lines with their numbers; empty for none.
std::string markdown_excerpt(std::span<const ExcerptLine> lines);

// Folds `markdown` away under `summary`, which is not log text.
std::string markdown_details(std::string_view summary, std::string_view markdown);

}  // namespace buildwhy
