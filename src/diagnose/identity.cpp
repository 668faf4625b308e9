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
    // A short relative path, as in `openssl/types.h`, is a name.
    const std::string_view folders = word.substr(0, word.size() - base_name(word).size());
    if (!folders.empty() && (folders.substr(0, 3).find_first_of("/\\") != kNowhere || contains(folders, ":") ||
                             contains(folders, "..") || std::count(folders.begin(), folders.end(), '/') > 2))
      word.remove_prefix(folders.size());
    for (Cursor cursor(word); !cursor.done(); cursor.skip(1)) {
      const std::string_view rest = cursor.rest();
      const std::string_view name = rest.substr(0, cursor.span(is_word));
      if (!name.empty() && !is_accidental(name)) stable += name;
      while (cursor.peek() == ':' && cursor.rest().size() > 1 && is_digit(cursor.rest()[1])) {
        cursor.skip(1);
        cursor.digits();
      }
    }
  });
  return stable;
}

// The lines after the first may be another job's, so they count only where the first says too little.
std::string_view certain_words(const Message& message) {
  const std::string_view first = message.first_line().substr(std::min(message.words_at, message.first_size));
  return first.size() < 16 ? message.words() : first;
}

std::uint64_t hash(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace

std::uint64_t repeat_key(const Message& message) {
  const std::string words = stable_words(certain_words(message));
  return hash(message.place ? fmt::format("{}:{} {}", base_name(message.place->file), message.place->line, words)
                            : words);
}

std::uint64_t words_key(const Message& message) { return hash(certain_words(message)); }

std::string fingerprint(const Finding& finding, const Message& message, const std::string& captured) {
  const std::string file = finding.location ? stable_words(base_name(finding.location->file)) : "";
  return fmt::format("{:016x}", hash(fmt::format("{} {} {}", finding.rule, file,
                                                 stable_words(captured.empty() ? certain_words(message) : captured))));
}

}  // namespace buildwhy
