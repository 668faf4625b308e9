#include "diagnose/identity.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

// Process ids, addresses, hashes, times and temporary names differ from run to run.
bool is_accidental(std::string_view name, std::size_t digits) {
  if (name.starts_with("tmp") || name.starts_with("0x") || (name.starts_with("cc") && name.size() == 8)) return true;
  return digits >= 5 || (digits > 0 && name.size() >= 24 && !contains(name, "_"));
}

// A short relative path, as in `openssl/types.h`, is a name.
bool are_accidental(std::string_view folders) {
  return folders.substr(0, 3).find_first_of("/\\") != kNowhere || contains(folders, ":") || contains(folders, "..") ||
         std::count(folders.begin(), folders.end(), '/') > 2;
}

// `words` without folders, template arguments, line numbers, accidental names and MSBuild's ` [project]`.
// Every error and kept warning passes here, so it makes one pass, which the string's final NUL ends.
std::string stable_words(std::string_view words) {
  if (words.ends_with("proj]")) words = words.substr(0, words.rfind(" ["));
  const std::string text = without_template_arguments(words);
  std::string stable(text.size(), ' ');
  char* out = stable.data();
  char* word_out = out;  // Where the word since the last space starts, in each string.
  const char* word = text.c_str();
  bool in_long_path = false;
  for (const char *at = word, *end = at + text.size(); at < end; ++at) {
    const char* const name = at;
    std::size_t digits = 0;
    for (; is_word(*at); ++at) {
      digits += static_cast<std::size_t>(is_digit(*at));
      *out++ = *at;
    }
    if (is_accidental({name, at}, digits)) out -= at - name;
    while (*at == ':' && is_digit(at[1])) at = std::find_if_not(at + 1, end, is_digit);
    if (*at == ' ') {
      word = at + 1;
      word_out = out;
      in_long_path = false;
    } else if (*at == '/' || *at == '\\') {
      in_long_path = in_long_path || are_accidental({word, at + 1});
      if (in_long_path) out = word_out;
    }
  }
  stable.resize(static_cast<std::size_t>(out - stable.data()));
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
