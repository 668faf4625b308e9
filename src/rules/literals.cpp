#include "rules/literals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/filtered_re2.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "lines/text.hpp"
#include "rules/sifted_text.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxLiteralLists = 6;

std::string_view longest_piece(std::string_view text, std::string_view separator) {
  std::string_view longest;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (end - start > longest.size()) longest = text.substr(start, end - start);
    start = end + separator.size();
  }
  return longest;
}

// Where the `]` stands that closes the class at `start`.
std::size_t class_end(std::string_view pattern, std::size_t start) {
  Cursor cursor(pattern.substr(start + 1));
  cursor.eat('^');
  cursor.eat(']');
  while (!cursor.done() && cursor.peek() != ']') {
    if (!cursor.rest().starts_with("[:") || !cursor.past(":]", 12)) cursor.skip(cursor.peek() == '\\' ? 2 : 1);
  }
  return pattern.size() - cursor.rest().size();
}

// The top-level alternatives of `pattern`, up to its end or the `)` that closes the group it stands in.
std::vector<std::string_view> alternatives(std::string_view pattern, std::size_t& end) {
  std::vector<std::string_view> found;
  std::size_t start = 0;
  int depth = 0;
  for (end = 0; end < pattern.size(); ++end) {
    const char c = pattern[end];
    if (pattern.substr(end).starts_with("\\Q")) {
      end = std::min(pattern.find("\\E", end), pattern.size()) + 1;
    } else if (c == '\\') {
      ++end;
    } else if (c == '[') {
      end = class_end(pattern, end);
    } else if (c == '(') {
      ++depth;
    } else if (c == ')' && --depth < 0) {
      break;
    } else if (c == '|' && depth == 0) {
      found.push_back(pattern.substr(start, end - start));
      start = end + 1;
    }
  }
  found.push_back(pattern.substr(start, end - start));
  return found;
}

// The text that `pattern` starts with. `at` gets where it ends.
std::string leading_literal(std::string_view pattern, std::size_t& at) {
  std::string literal;
  for (at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    if (c == '\\' && at + 1 < pattern.size() && !is_word(pattern[at + 1])) {
      literal += pattern[++at];
    } else if (std::string_view("\\.^$|()[]+?*{").find(c) == kNowhere) {
      literal += c;
    } else {
      if (!literal.empty() && (c == '?' || c == '*' || c == '{')) literal.pop_back();
      break;
    }
  }
  return literal;
}

// Lists of lower-case texts, the longest texts first: every match holds one of each list.
std::vector<std::vector<std::string>> required_literals(std::string_view pattern) {
  re2::FilteredRE2 filter(kMinSiftedLiteral);
  int id = 0;
  if (filter.Add({pattern.data(), pattern.size()}, pattern_options(), &id) != RE2::NoError) return {};
  std::vector<std::string> atoms;
  filter.Compile(&atoms);
  if (std::any_of(atoms.begin(), atoms.end(),
                  [](Text atom) { return contains(atom, "\n") || atom.find('\0') != kNowhere; }))
    return {};
  const auto could_match = [&](const std::vector<int>& present) {
    std::vector<int> patterns;
    filter.AllPotentials(present, &patterns);
    return !patterns.empty();
  };
  const auto key = [&](int atom) {
    const std::string& text = atoms[static_cast<std::size_t>(atom)];
    return std::tuple(text.size() >= kMinLiteral, longest_piece(text, "'").size(), std::string_view(text));
  };
  std::vector<int> rest(atoms.size());
  std::iota(rest.begin(), rest.end(), 0);
  std::sort(rest.begin(), rest.end(), [&](int a, int b) { return key(a) < key(b); });

  std::vector<std::vector<std::string>> lists;
  for (std::vector<int> listed; lists.size() < kMaxLiteralLists && !could_match(listed);) {
    // Suppose that ever longer atoms are present. Those that would complete a match are the ones to look for.
    std::vector<int> present = listed;
    std::vector<std::string>& list = lists.emplace_back();
    std::erase_if(rest, [&](int atom) {
      present.push_back(atom);
      if (!could_match(present)) return false;
      present.pop_back();
      listed.push_back(atom);
      list.push_back(atoms[static_cast<std::size_t>(atom)]);
      return true;
    });
  }
  return lists;
}

std::string as_lines(const std::vector<std::string>& texts) { return fmt::format("{}", fmt::join(texts, "\n")); }

std::vector<std::string> line_literals(Text literals) {
  std::vector<std::string> pieces;
  bool fit = true;
  for_each_piece(literals, '\n', [&](Text literal) {
    std::string_view piece = longest_piece(literal, "'");
    // Tools pad around a colon to line up their columns.
    for (const std::string_view padded : {" :", ": "}) {
      if (const std::string_view part = longest_piece(piece, padded); part.size() >= kMinLineLiteral) piece = part;
    }
    fit = fit && piece.size() >= kMinLineLiteral;
    if (std::find(pieces.begin(), pieces.end(), piece) == pieces.end()) pieces.emplace_back(piece);
  });
  return fit ? pieces : std::vector<std::string>();
}

std::vector<std::string> line_starts(std::string_view pattern) {
  std::size_t end = 0;
  Cursor cursor(pattern);
  cursor.eat("(?i)");
  if (!cursor.eat('^') || alternatives(cursor.rest(), end).size() > 1) return {};
  std::vector<std::string_view> branches = {cursor.rest()};
  if (cursor.eat("(?:") || (cursor.eat("(?P<") && cursor.past(">", 64))) {
    branches = alternatives(cursor.rest(), end);
    cursor.skip(end + 1);
    if (cursor.peek() == '?' || cursor.peek() == '*' || cursor.peek() == '{') return {};
  }
  std::vector<std::string> starts;
  for (const std::string_view branch : branches) {
    std::string start = lowered(leading_literal(branch, end));
    start.resize(std::min(start.find('\''), start.size()));
    if (start.size() < kMinLiteral) return {};
    if (const std::size_t space = start.find(' ', kMinLiteral); space != kNowhere) start.resize(space + 1);
    starts.push_back(start);
  }
  return starts;
}

}  // namespace

RE2::Options pattern_options() {
  RE2::Options options;
  options.set_encoding(RE2::Options::EncodingLatin1);
  options.set_log_errors(false);
  options.set_max_mem(std::int64_t{1} << 18);
  return options;
}

Pattern analyse_pattern(Text source, const RE2& regex, Model& model) {
  std::vector<std::string> names(
      regex.CapturingGroupNames().empty() ? 0 : static_cast<std::size_t>(regex.NumberOfCapturingGroups()));
  for (const auto& [group, name] : regex.CapturingGroupNames()) names[static_cast<std::size_t>(group) - 1] = name;
  Pattern pattern{.source = source, .names = model.keep(as_lines(names))};
  std::size_t end = 0;
  if (const std::string whole = leading_literal(source, end); end == source.size()) pattern.whole = model.keep(whole);
  if (source.starts_with('^') && alternatives(source, end).size() == 1)
    pattern.start = model.keep(leading_literal(source.substr(1), end));
  for (const std::vector<std::string>& list : required_literals(source)) {
    if (pattern.needs.empty() && std::ranges::all_of(list, [](Text literal) { return literal.size() >= kMinLiteral; }))
      pattern.literals = model.keep(as_lines(list));
    pattern.needs.push_back(model.keep(pack_literals(list)));
  }
  return pattern;
}

void analyse_for_lines(Pattern& pattern, Model& model) {
  pattern.line_literals = model.keep(as_lines(line_literals(pattern.literals)));
  if (pattern.line_literals.empty()) pattern.line_starts = model.keep(as_lines(line_starts(pattern.source)));
}

}  // namespace buildwhy
