#include "tokenize/tokenizer.hpp"

#include <utility>

#include "lines/text.hpp"
#include "tokenize/error_list.hpp"
#include "tokenize/shell.hpp"

namespace buildwhy {
namespace {

constexpr std::uint64_t kMaxScriptLines = 1000;
constexpr std::uint64_t kLeadReach = 6;  // How many lines may stand between a lead and its message.

bool is_progress(Start start) {
  return start == Start::progress || start == Start::chatter || start == Start::fetch || start == Start::command;
}

Heading tool_heading(Severity severity) {
  return {.kind = Heading::Kind::diagnostic, .layout = Layout::tool, .severity = severity};
}

}  // namespace

void Tokenizer::take(const ShapedLine& line) {
  if ((line.mark >= Mark::script_start || line.number < script_until_) && take_script(line)) return;
  if (line.text.empty()) {
    draft_.add_blank();
    if (block_.open()) block_.add_blank();
    return;
  }
  census_.count_line();
  if (census_.in_diff(line.text)) return;
  if (draft_.open() && line.stream != draft_.message().stream) close_message();

  const Start start = line.start;
  // Another BuildKit step's line is outside the block, and does not end it.
  in_block_ = block_.open() && line.stream == block_.message().stream;
  if (in_block_ && take_block_body(line, start)) return;
  if (take_source(line)) return;
  if (traceback_.open() && start != Start::frame && take_traceback(line)) return;
  if ((start == Start::usage || line.number == usage_line_ + 1) && take_usage(line, start)) return;
  if (settles(start)) return take_by_start(line, start);
  if (line.may_be_row && take_error_list_row(line)) return;
  // A pasted path may start with dots, as a filler does.
  if ((start != Start::filler || line.heading.layout == Layout::compiler) && take_by_heading(line)) return;
  if (start == Start::filler) return draft_.add_blank();
  take_unmarked(line);
}

void Tokenizer::finish() {
  close_message();
  if (block_.open()) block_.close(sink_);
  in_block_ = false;
}

bool Tokenizer::take_script(const Line& line) {
  if (line.mark == Mark::script_start) {
    finish();
    open_message(line, {});
    close_message();
    script_until_ = line.number + kMaxScriptLines;
  } else if (line.mark == Mark::script_end || line.mark == Mark::error) {
    script_until_ = 0;
  }
  return line.mark != Mark::error;
}

bool Tokenizer::take_block_body(const Line& line, Start start) {
  const Heading heading = parse_heading(line.text, vocabulary_);
  const bool foreign = (start != Start::none && start != Start::filler) || heading.severity != Severity::none ||
                       !parse_counter(line.text).text.empty() || line.text.substr(0, line.first_word).ends_with("]:");
  if (!block_.add(line, start, foreign)) {
    finish();
    return false;
  }
  // What an error quotes is tokenized too. Its progress is not the build's.
  const bool quoted =
      block_.quoting() || (block_.message().severity == Severity::error && heading.layout == Layout::compiler);
  return !quoted || (is_progress(start) && heading.severity == Severity::none);
}

inline bool Tokenizer::take_source(const ShapedLine& line) {
  if (line.quote == Quote::caret) {
    // What looked like a message was the source line of the one before it.
    if (draft_.open() && opened_below_diagnostic_ && draft_.message().line + 1 == line.number) draft_.discard();
    if (draft_.open() && !traceback_.open()) draft_.add_caret(line);
  } else if (line.quote == Quote::gutter ||
             (line.mark == Mark::bar && line.indent > 0 && line.number <= source_line_ + 2 && source_line_ != 0)) {
    if (draft_.open()) draft_.add_source(line);
  } else {
    return false;
  }
  source_line_ = line.number;
  return true;
}

bool Tokenizer::take_error_list_row(const Line& line) {
  const std::string text = error_list_row(line.text, vocabulary_);
  ShapedLine row{line};
  row.text = text;
  row.heading = heading_shape(text, vocabulary_);
  return take_by_heading(row);
}

// A tool that refuses an option prints its help, which reads as many commands.
bool Tokenizer::take_usage(const Line& line, Start start) {
  if (start == Start::usage) {
    usage_indent_ = line.indent;
  } else if (usage_line_ == 0 || line.indent <= usage_indent_ ||
             parse_heading(line.text, vocabulary_).severity == Severity::error) {
    return false;
  }
  usage_line_ = line.number;
  take_plain(line);
  return true;
}

bool Tokenizer::take_traceback(const Line& line) {
  switch (traceback_.add(line)) {
    case Traceback::Part::source:
      leads_.add(line.number, line.text);
      return true;
    case Traceback::Part::exception:
      open_message(line, {.layout = Layout::exception, .severity = Severity::error});
      return true;
    case Traceback::Part::outside:
      break;
  }
  return false;
}

inline void Tokenizer::take_by_start(const Line& line, Start start) {
  switch (start) {
    case Start::chatter:
    case Start::command:
      take_progress(line, start);
      break;
    case Start::note:
      take_note(line);
      break;
    case Start::frame:
      close_message();
      traceback_.add_frame(line);
      [[fallthrough]];
    case Start::lead:
      if (line.number > leads_.last_number() + kLeadReach) leads_.clear();
      leads_.add(line.number, line.text);
      draft_.add_blank();
      break;
    case Start::handled:
      if (draft_.open()) draft_.message().handled = true;
      close_message();
      break;
    case Start::error_block:
    case Start::warning_block:
      finish();
      census_.count_build_line();
      block_.start(line, start == Start::error_block ? Severity::error : Severity::warning);
      break;
    default:
      break;
  }
}

inline bool Tokenizer::take_by_heading(const ShapedLine& line) {
  const HeadingShape shape = line.heading;
  if (shape.kind == Heading::Kind::none) return false;
  if (shape.kind != Heading::Kind::diagnostic) {
    if (shape.kind == Heading::Kind::place_only) {
      lone_place_ = parse_heading(line.text, vocabulary_).origin;
      lone_place_line_ = line.number;
    }
    take_by_start(line, Start::lead);
    return true;
  }
  const bool from_tool = shape.layout == Layout::tool;
  if (from_tool && is_quoted_source(line) && line.text.ends_with(';')) return false;
  // gfortran, and mail programs, put the place on a line of its own.
  const bool placed_above = from_tool && line.number <= lone_place_line_ + kLeadReach && lone_place_line_ != 0;
  lone_place_line_ = 0;
  if (placed_above || shape.layout == Layout::compiler) census_.count_diagnostic();
  if (shape.severity == Severity::note) {
    take_note(line);
  } else if (shape.severity == Severity::warning) {
    take_warning(line);
  } else {
    Heading heading = parse_heading(line.text, vocabulary_);
    if (placed_above) {
      heading.layout = Layout::compiler;
      heading.origin = lone_place_;
    }
    open_message(line, heading);
  }
  if (placed_above || shape.has_origin) {
    diagnostic_line_ = line.number;
    diagnostic_indent_ = line.indent;
  }
  return true;
}

inline void Tokenizer::take_unmarked(const ShapedLine& line) {
  const Start start = line.start;
  if (start == Start::error || line.mark == Mark::error) return open_message(line, tool_heading(Severity::error));
  if (start == Start::warning || line.mark == Mark::warning) return take_warning(line);
  const Counter counter = line.text.front() == '[' ? parse_counter(line.text) : Counter{};
  if (!counter.text.empty() && line.is_command) return take_progress(line, Start::command, counter);
  if (counter.text.empty() && start == Start::none) {
    if (is_quoted_source(line)) {
      if (draft_.open()) draft_.add_plain(line);
      return;
    }
    if (line.is_invocation && !in_block_) {
      finish();
      census_.count_build_line();
      return sink_.on_invocation(line, parse_invocation(line.text, vocabulary_));
    }
    if (line.is_command && !(draft_.open() && draft_.unfinished())) return take_progress(line, Start::command);
  }
  if (start == Start::foreign) census_.count_foreign_line();
  const bool wanted = !(draft_.open() && draft_.wordless()) && sink_.wants(line, line.hits);
  // A line such as `-- Configuring incomplete` starts as progress does, and is none.
  if (!counter.text.empty() || (is_progress(start) && !wanted)) {
    take_progress(line, start == Start::none ? Start::progress : start, counter);
  } else if (!wanted) {
    take_plain(line);
  }
  if (!wanted) return;
  if (draft_.open() && draft_.wraps_into(line)) draft_.add_plain(line);
  open_message(line, {});
}

inline void Tokenizer::take_progress(const Line& line, Start start, Counter counter) {
  close_message();
  leads_.clear();
  command_.clear();
  if (start == Start::command) command_.add(line.number, line.text.substr(counter.text.size()));
  if (in_block_) return;
  census_.count_build_line();
  sink_.on_progress(line, start, counter);
}

inline void Tokenizer::take_warning(const ShapedLine& line) {
  close_message();
  leads_.clear();
  sink_.on_warning(line, line.hits);
}

void Tokenizer::take_note(const Line& line) {
  if (draft_.open()) {
    std::vector<ExcerptLine> leads;
    leads_.move_to(leads);
    if (!leads.empty()) draft_.add_note({.text = leads.back().text, .number = leads.back().log_line});
    draft_.add_note(line);
  }
  leads_.clear();
}

void Tokenizer::take_plain(const Line& line) {
  if (draft_.open()) {
    // rustc gives the place below the message.
    if (Cursor cursor(line.text); cursor.eat("--> ") && !draft_.message().place) {
      draft_.message().place = parse_place(cursor.rest());
      draft_.message().layout = Layout::compiler;
      return draft_.add_note(line);
    }
    if (!draft_.add_plain(line)) close_message();
  }
  census_.count_plain_line(line.text);
  if (!in_block_) sink_.on_plain(line);
}

void Tokenizer::open_message(const Line& line, const Heading& heading) {
  close_message();
  opened_below_diagnostic_ = diagnostic_line_ != 0 && line.number == diagnostic_line_ + 1;
  draft_.start(line, heading);
  Message& message = draft_.message();
  if (!leads_.empty() && line.number <= leads_.last_number() + kLeadReach) {
    ExcerptLine own = std::move(message.lines.back());
    message.lines.clear();
    leads_.move_to(message.lines);
    message.lines.push_back(std::move(own));
  }
  leads_.clear();
  message.command = command_.last();
  if (in_block_) message.enclosing = block_.message().first_line();
}

}  // namespace buildwhy
