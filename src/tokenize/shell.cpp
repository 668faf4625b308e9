#include "tokenize/shell.hpp"

#include "lines/text.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxPromptBytes = 160;
constexpr std::size_t kLongCommandBytes = 160;

// What follows `user@host:dir$ `, `root@host:/# `, `PS C:\dir> ` or `C:\dir>`.
std::string_view after_prompt(std::string_view text) {
  const std::string_view head = text.substr(0, kMaxPromptBytes);
  if (const std::size_t at = head.find('$'); at != kNowhere && head.substr(at).starts_with("$ ")) {
    return at > 0 && head[at - 1] == '#' ? "" : text.substr(at + 2);  // `#$ ` is `nvcc -v`.
  }
  if (head.starts_with('(')) {  // conda's and venv's
    Cursor cursor(text);
    if (!cursor.past(") ", 64) || cursor.peek() == '(') return "";
    return after_prompt(cursor.rest());
  }
  if (head.starts_with("PS ") || (head.size() > 3 && head[1] == ':' && head[2] == '\\')) {
    const std::size_t at = head.find('>');
    return at == kNowhere ? "" : text.substr(at + 1);
  }
  Cursor cursor(head);
  if (cursor.eat("❯ ")) return text.substr(head.size() - cursor.rest().size());
  // root's, and zsh's: `user@host` comes first.
  const bool prompt = cursor.past("@", 32) && !contains(head.substr(0, head.size() - cursor.rest().size()), " ") &&
                      (cursor.past("# ", kMaxPromptBytes) || cursor.past(" % ", kMaxPromptBytes));
  return prompt ? text.substr(head.size() - cursor.rest().size()) : "";
}

bool is_option(std::string_view text) {
  return text.size() > 2 && text[0] == '-' && (is_letter(text[1]) || (text[1] == '-' && is_letter(text[2])));
}

}  // namespace

std::string_view parse_invocation(std::string_view text, const Vocabulary& vocabulary) {
  const std::string_view command = trim_left(after_prompt(text));
  if (command.empty()) return {};
  Cursor cursor(command);
  cursor.eat("sudo ");
  for (Cursor setting = cursor; setting.span(is_word) > 0 && setting.eat('='); cursor = setting) {
    if (!(setting.eat('"') ? setting.past("\" ", 400) : setting.past(" ", 400))) break;
  }
  const std::string_view word = vocabulary.builders.prefix_of(cursor.rest()).word;
  cursor.skip(word.size());
  // `make --version` builds nothing.
  return !word.empty() && !is_word(cursor.peek()) && !contains(command, "--version") ? command : "";
}

bool is_command(const Line& line) {
  const std::string_view text = line.text;
  if (line.first_word == 0 || line.first_word >= text.size() || text[line.first_word - 1] == ':') return false;
  if (!is_upper(text[0]) && is_option(trim_left(text.substr(line.first_word)))) return true;
  if (text.size() < kLongCommandBytes) return false;
  // A launcher, `cd dir &&` or a path with spaces stands first: look for a run of options.
  int options = 0;
  const std::string_view head = text.substr(0, 600);
  for (std::size_t at = head.find(' '); at != kNowhere && options < 3; at = head.find(' ', at + 1)) {
    if (head[at - 1] == ':' && at > 1) return false;
    const std::string_view word = head.substr(at + 1);
    options +=
        static_cast<int>(is_option(word) || (word.size() > 2 && word[0] == '/' && is_upper(word[1]) && word[1] != 'U'));
  }
  return options == 3;
}

Counter parse_counter(std::string_view text) {
  Cursor cursor(text);
  std::uint32_t done = 0;
  std::uint32_t total = 100;
  if (!cursor.eat('[')) return {};
  cursor.spaces();
  if (!cursor.number(done)) return {};
  cursor.spaces();
  const bool percent = cursor.eat('%');
  if (!percent) {
    if (!cursor.eat('/')) return {};
    cursor.spaces();
    if (!cursor.number(total)) return {};
  }
  if (!cursor.eat(']') && !cursor.past("]", 16)) return {};
  // Ninja numbers a step that owns the console before it runs.
  return {text.substr(0, text.size() - cursor.rest().size()), done + (percent ? 0 : 1) >= total};
}

}  // namespace buildwhy
