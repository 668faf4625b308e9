#include "lines/prefixes.hpp"

#include "lines/text.hpp"

// Each function reads one family of prefixes. It returns false, with the cursor anywhere, if the text has none.
namespace buildwhy {
namespace {

constexpr int kMaxPrefixes = 16;

// 10:11:12, 10:11:12.345
inline bool clock_time(Cursor& cursor) {
  const std::string_view text = cursor.rest();
  if (text.size() < 8 || text[2] != ':' || text[5] != ':' || !is_digit(text[0]) || !is_digit(text[7])) return false;
  cursor.skip(8);
  if (cursor.eat('.') || cursor.eat(',')) cursor.digits();
  return true;
}

// 2026-03-04T10:11:12.345Z, 2026-03-04 10:11:12+01:00
inline bool date_time(Cursor& cursor) {
  const std::string_view text = cursor.rest();
  if (text.size() < 19 || text[4] != '-' || text[7] != '-' || !is_digit(text[0]) || !is_digit(text[9])) return false;
  Cursor trial(text.substr(11));
  if (!clock_time(trial)) return false;
  if (!trial.eat('Z') && (trial.eat('+') || trial.eat('-'))) trial.span([](char c) { return is_digit(c) || c == ':'; });
  cursor = trial;
  return true;
}

// GitLab follows its time with a stream number, O or E, and a space or a plus.
inline void gitlab_stream(Cursor& cursor) {
  const std::string_view text = cursor.rest();
  if (text.size() >= 3 && text[0] == '0' && is_digit(text[1]) && (text[2] == 'O' || text[2] == 'E')) cursor.skip(4);
}

// The seconds that BuildKit prints, without their step in its recap.
inline bool seconds(Cursor& cursor) {
  Cursor trial = cursor;
  if (!trial.digits() || !trial.eat('.') || !trial.digits() || !trial.gap()) return false;
  cursor = trial;
  return true;
}

inline bool numeric(Cursor& cursor) {
  if (date_time(cursor) || clock_time(cursor)) {
    cursor.eat(':');
    if (!cursor.gap()) return false;
    gitlab_stream(cursor);
    return true;
  }
  cursor.digits();
  if (cursor.eat('.')) return cursor.span(is_digit) <= 3 && cursor.gap();            // A numbered paste, or seconds.
  if (cursor.eat(':')) return cursor.gap() || (cursor.digits() && cursor.eat('>'));  // CTest; MSBuild.
  return cursor.eat('>') || cursor.eat('\t');                                        // MSBuild; `cat -n`.
}

bool tag(std::string_view name, Line& line) {
  if (name == "error" || name == "ERROR" || name == "FATAL") {
    line.mark = Mark::error;
  } else if (name == "warning" || name == "WARNING" || name == "WARN") {
    line.mark = Mark::warning;
  } else {
    return name == "INFO" || name == "DEBUG" || name == "CMake" || is_lower(name.front());
  }
  return true;
}

// [2026-03-04T10:11:12Z], [10:11:12], [  12s], [1.234s], [build], [rank0]:, [ERROR]
inline bool bracketed(Cursor& cursor, Line& line) {
  cursor.skip(1);
  cursor.spaces();
  const std::string_view text = cursor.rest();
  if (!is_digit(cursor.peek())) {
    const std::size_t size = cursor.span([](char c) { return is_word(c) || c == '.'; });
    if (size == 0 || !cursor.eat(']')) return false;
    cursor.eat(':');
    return cursor.gap() && tag(text.substr(0, size), line);
  }
  if (!date_time(cursor) && !clock_time(cursor)) {
    cursor.digits();
    const bool fraction = cursor.eat('.') && cursor.digits();
    if (!cursor.eat('s') && !fraction) return false;
  }
  return cursor.eat(']') && cursor.gap();
}

// ##[error], #12 3.456
inline bool hashed(Cursor& cursor, Line& line) {
  if (cursor.eat("##[")) {
    if (cursor.rest().starts_with("group]Run ")) {
      line.mark = Mark::script_start;
      return false;
    }
    const std::string_view text = cursor.rest();
    const std::string_view name = text.substr(0, cursor.span(is_lower));
    if (name == "endgroup") line.mark = Mark::script_end;
    return !name.empty() && cursor.eat(']') && tag(name, line);
  }
  std::uint32_t step = 0;
  if (!cursor.eat('#') || !cursor.number(step) || !cursor.gap()) return false;
  seconds(cursor);
  line.stream = step + 1;
  return true;
}

// (Worker pid=123), and colcon's events: (pkg) StderrLine: {'line': b'text\n'}
bool parenthesised(Cursor& cursor) {
  const std::string_view text = cursor.rest();
  if (!cursor.past(") ", 80)) return false;
  if (contains(text.substr(0, text.size() - cursor.rest().size()), "pid=")) return true;
  if (!cursor.eat("Std") || !cursor.past("Line: {'line': b", 20) || cursor.rest().size() < 5) return false;
  cursor = Cursor(cursor.rest().substr(1, cursor.rest().size() - 5));
  return true;
}

// `DEBUG util.py:459: ` of mock, `DEBUG ` of uv, `ERROR 03-04 10:11:12 [core.py:5] ` of Python's logging
bool logged(Cursor& cursor) {
  if (cursor.eat("DEBUG")) {
    cursor.eat(':');
    if (!cursor.gap()) return false;
    if (Cursor source = cursor; source.span(is_word) > 0 && source.eat(".py:") && source.digits() && source.eat(':'))
      cursor = source;
    return true;
  }
  if (cursor.eat("ERROR ")) {
    return cursor.digits() && cursor.eat('-') && cursor.digits() && cursor.gap() && clock_time(cursor) &&
           cursor.past("]", 60) && cursor.gap();
  }
  return cursor.eat('E') && (cursor.done() || cursor.eat("  ") || cursor.rest() == " ");  // pytest
}

// Mail and Markdown; `>>>` is lld's or Python's.
inline bool quoted(Cursor& cursor) {
  if (cursor.span([](char c) { return c == '>'; }) > 2 || cursor.peek() == '=') return false;
  cursor.eat(' ');
  return true;
}

// GitLab's and Travis' marks for their own pages, which a CR ends.
inline bool fold_marker(Cursor& cursor) {
  if (!cursor.eat("section_start:") && !cursor.eat("section_end:") && !cursor.eat("travis_fold:") &&
      !cursor.eat("travis_time:"))
    return false;
  cursor.span([](char c) { return c != ' '; });
  return true;
}

// A Markdown fence, or the lone tick with which people open a paste.
inline bool fence(Cursor& cursor) {
  const std::size_t ticks = cursor.span([](char c) { return c == '`'; });
  Cursor language = cursor;
  if (ticks >= 3 && language.span(is_word) > 0 && language.done()) cursor = language;
  return ticks >= 3 || cursor.rest().find_first_of("`'") >= cursor.rest().find(' ');
}

inline bool bar(Cursor& cursor, Line& line) {
  if (!cursor.gap()) return false;
  line.mark = Mark::bar;
  return true;
}

inline bool by_first_byte(Cursor& cursor, Line& line) {
  switch (cursor.peek()) {
    case '[':
      return bracketed(cursor, line);
    case '#':
      return hashed(cursor, line);
    case '>':
      return quoted(cursor);
    case '|':
      return cursor.eat('|') && bar(cursor, line);
    case '(':
      return parenthesised(cursor);
    case 'D':
    case 'E':
      return logged(cursor);
    case '-':
      return cursor.eat("-->") && cursor.peek() != ' ';
    case '=':
      return cursor.eat("= note: ") || cursor.eat("=> => # ");
    case '`':
      return fence(cursor);
    case 's':
    case 't':
      return fold_marker(cursor);
    case 'c':
      return cursor.eat("cargo:warning=");
    case 'n':
      return (cursor.eat("npm ERR!") || cursor.eat("npm error")) && cursor.gap();
    case 'r':
      return cursor.eat("remote:") && cursor.gap();
    case '\xEF':
      return cursor.eat("\xEF\xBB\xBF");
    case '\xE2':
      return cursor.eat("│") && bar(cursor, line);
    default:
      return is_digit(cursor.peek()) && numeric(cursor);
  }
}

// `name> ` of Nix, `name  | ` of Compose
inline bool named(Cursor& cursor, std::size_t word) {
  const std::string_view text = cursor.rest();
  if (word < 2) return false;
  if (text[word - 1] == '>')
    return is_word(text[0]) && cursor.span(is_name) == word - 1 && cursor.eat('>') && cursor.gap();
  if (word + 1 >= text.size() || (text[word + 1] != '|' && text[word + 1] != ' ')) return false;
  return is_lower(text[0]) && is_digit(text[word - 1]) && cursor.span(is_name) == word && cursor.spaces() > 0 &&
         cursor.eat('|') && cursor.gap();
}

// JOB <tab> STEP <tab> of `gh run view --log`, known by the time that follows
bool job_and_step(Cursor& cursor) {
  if (!cursor.past("\t", 200) || !cursor.past("\t", 200)) return false;
  cursor.eat("\xEF\xBB\xBF");
  Cursor time = cursor;
  return date_time(time);
}

}  // namespace

void strip_prefixes(Line& line, bool may_have_tab) {
  Cursor cursor(line.text);
  if (Cursor trial = cursor; may_have_tab && job_and_step(trial)) cursor = trial;
  for (int count = 0;; ++count) {
    line.indent = static_cast<std::uint32_t>(cursor.spaces());
    Cursor trial = cursor;
    if (count >= kMaxPrefixes || !by_first_byte(trial, line)) {
      const std::size_t word = std::min(cursor.rest().find(' '), cursor.rest().size());
      trial = cursor;
      if (count >= kMaxPrefixes || !named(trial, word)) {
        line.first_word = static_cast<std::uint32_t>(word);
        break;
      }
    }
    cursor = trial;
  }
  line.text = cursor.rest();
}

}  // namespace buildwhy
