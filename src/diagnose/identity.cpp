#include "diagnose/identity.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

// Process ids, addresses, hashes, times and temporary names differ from run to run.
bool is_accidental(std::string_view name) {
  if (name.starts_with("tmp") || name.starts_with("0x") || (name.starts_with("cc") && name.size() == 8)) return true;
  const auto digits = std::count_if(name.begin(), name.end(), is_digit);
  return digits >= 5 || (digits > 0 && name.size() >= 24 && !contains(name, "_"));
}

// `words` without folders, template arguments, line numbers, accidental names and MSBuild's ` [project]`.
std::string stable_words(std::string_view words) {
  if (words.ends_with("proj]")) words = words.substr(0, words.rfind(" ["));
  std::string stable;
  for_each_piece(without_template_arguments(words), ' ', [&](std::string_view word) {
    for (Cursor cursor(base_name(word)); !cursor.done(); cursor.skip(1)) {
      const std::string_view rest = cursor.rest();
      const std::string_view name = rest.substr(0, cursor.span(is_word));
      if (!is_accidental(name)) stable.append(name) += ' ';
      while (cursor.peek() == ':' && cursor.rest().size() > 1 && is_digit(cursor.rest()[1])) {
        cursor.skip(1);
        cursor.digits();
      }
    }
  });
  std::erase(stable, ' ');
  return stable;
}

std::uint64_t hash(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace

std::uint64_t repeat_key(const Message& message) {
  const std::string words = stable_words(message.words());
  return hash(message.place ? fmt::format("{}:{} {}", base_name(message.place->file), message.place->line, words)
                            : words);
}

std::string fingerprint(const Finding& finding) {
  const std::string file = finding.location ? stable_words(base_name(finding.location->file)) : "";
  return fmt::format("{:016x}", hash(fmt::format("{} {} {}", finding.rule, file, stable_words(finding.message))));
}

}  // namespace buildwhy
