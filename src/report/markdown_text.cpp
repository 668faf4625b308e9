#include "report/markdown_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

// GitHub finds mentions, links, references, emoji and formulas after it has removed backslashes. Only code is spared.
bool needs_code(std::string_view word) {
  return word.find_first_of("@#$") != std::string_view::npos || has_any(lower(word), "://|www.|gh-") ||
         std::ranges::count(word, ':') > 1;
}

void append_code(std::string& out, std::string_view code, bool& in_code) {
  if (code.empty()) return;
  // Two spans that touch would make a run of backticks.
  if (in_code) {
    out.pop_back();
  } else {
    out += '`';
  }
  out.append(code) += '`';
  in_code = true;
}

void append_prose(std::string& out, std::string_view prose, bool& in_code) {
  while (!prose.empty()) {
    const std::string_view word = prose.substr(0, std::max<std::size_t>(prose.find_first_of(" `"), 1));
    prose.remove_prefix(word.size());
    if (needs_code(word)) {
      append_code(out, word, in_code);
      continue;
    }
    for (const char c : word) {
      if (is_one_of(c, "\\`*_[]<>&~") || (out.empty() && is_one_of(c, "-+="))) out += '\\';
      out += c;
    }
    in_code = false;
  }
}

}  // namespace

std::string markdown_inline(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  std::string out;
  bool in_code = false;
  for (;;) {
    const std::size_t open = text.find('`');
    const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
    if (close == std::string_view::npos) break;
    append_prose(out, text.substr(0, open), in_code);
    append_code(out, text.substr(open + 1, close - open - 1), in_code);
    text.remove_prefix(close + 1);
  }
  append_prose(out, text, in_code);
  return out;
}

std::string markdown_labelled(std::string_view label, std::string_view text) {
  std::string name(label);
  if (is_ascii_lower(name.front())) name.front() = static_cast<char>(name.front() - 'a' + 'A');
  return fmt::format("**{}:** {}\n", name, markdown_inline(text));
}

std::string markdown_link(std::string_view url) {
  const bool plain = url.starts_with("https://") && is_made_of(url, ":/.-_~?=&%#+");
  return plain ? fmt::format("**See:** <{}>\n", url) : markdown_labelled("see", url);
}

std::string markdown_row(std::span<const std::string> cells) {
  std::string row = "|";
  for (const std::string& cell : cells) row += " " + replace_all(markdown_inline(cell), "|", "\\|") + " |";
  return row + "\n";
}

std::string markdown_header(std::span<const std::string> cells) {
  return markdown_row(cells) + "|" + replace_all(std::string(cells.size(), '-'), "-", " --- |") + "\n";
}

std::string markdown_fence(std::string_view text, std::string_view language, std::size_t indent) {
  std::size_t longest = 2;
  std::size_t run = 0;
  for (const char c : text) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
  const std::string margin(indent, ' ');
  return fmt::format("{0}{1}{2}\n{0}{3}\n{0}{1}\n", margin, std::string(longest + 1, '`'), language,
                     replace_all(text, "\n", "\n" + margin));
}

std::string markdown_excerpt(std::span<const ExcerptLine> lines) {
  return lines.empty() ? "" : markdown_fence(numbered(lines), "text");
}

std::string markdown_details(std::string_view summary, std::string_view markdown) {
  return fmt::format("<details><summary>{}</summary>\n\n{}\n</details>\n", summary, markdown);
}

}  // namespace buildwhy
