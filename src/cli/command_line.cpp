// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string_view>
#include <utility>

#include "cli/messages.hpp"

namespace buildwhy {
namespace {

template <typename Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

Choices<Format> all_formats() {
  return {{"text", Format::text},     {"json", Format::json},   {"markdown", Format::markdown},
          {"github", Format::github}, {"azure", Format::azure}, {"gitlab", Format::gitlab},
          {"sarif", Format::sarif},   {"junit", Format::junit}};
}

Choices<Format> document_formats() {
  return {{"text", Format::text}, {"json", Format::json}, {"markdown", Format::markdown}};
}

template <typename Value>
std::string list_names(const Choices<Value>& choices) {
  std::string names;
  for (const auto& [name, value] : choices) names.append(names.empty() ? "" : "|").append(name);
  return names;
}

template <typename Value>
Value choose(const std::string& option, const std::string& word, const Choices<Value>& choices) {
  for (const auto& [name, value] : choices) {
    if (name == word) return value;
  }
  throw CLI::ValidationError(option, "`" + word + "` is not one of " + list_names(choices));
}

// An option with one value, which may be repeated.
void add_value(CLI::App& app, const std::string& name, const std::string& value_name, const std::string& help,
               std::function<void(const std::string&)> take) {
  const auto take_each = [take = std::move(take)](const CLI::results_t& words) {
    std::ranges::for_each(words, take);
    return true;
  };
  app.add_option(name, take_each, help)->type_name(value_name)->take_all();
}

void add_text(CLI::App& app, const std::string& name, const std::string& value_name, const std::string& help,
              std::string& target) {
  add_value(app, name, value_name, help, [&target](const std::string& word) { target = word; });
}

template <typename Value, typename Target>
void add_choice(CLI::App& app, const std::string& name, const std::string& help, const Choices<Value>& choices,
                Target& target) {
  add_value(app, name, list_names(choices), help,
            [name, choices, &target](const std::string& word) { target = choose(name, word, choices); });
}

// Takes effect as soon as it is read, so also when a later argument is wrong.
void add_switch(CLI::App& app, const std::string& name, const std::string& help, bool& target, bool value = true) {
  app.add_flag_callback(name, [&target, value] { target = value; }, help)->trigger_on_parse();
}

class Parser {
 public:
  explicit Parser(CommandLine& line) : line_(line) {
    app_.set_version_flag("--version", "buildwhy " BUILDWHY_VERSION);
    app_.get_formatter()->column_width(28);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.group("Commands");
    app_.require_subcommand(0, 1);
    define_diagnose();
    define_run();
    define_issue();
    define_env();
    define_triage();
    define_rule_commands();
    app_.footer("Exit status: 0 no failure found, 1 a build failed, 2 cannot tell or could not do the job.");
  }

  void parse(std::vector<std::string> arguments) {
    // CLI11 would hand what follows `run --` back to the main command.
    const auto dashes = std::find(std::ranges::find(arguments, "run"), arguments.end(), "--");
    const std::vector<std::string> after_run(dashes, arguments.end());
    arguments.erase(dashes, arguments.end());
    std::ranges::reverse(arguments);
    try {
      app_.parse(arguments);
      if (run_->parsed()) take_build_command(after_run);
      if (!app_.get_subcommands().empty() && logs_->count() != 0) throw CLI::ExtrasError(logs_->results());
    } catch (const CLI::CallForVersion& version) {
      line_.answer = std::string(version.what()) + "\n";
    } catch (const CLI::CallForHelp&) {
      line_.answer = app_.help();
    } catch (const CLI::ParseError& error) {
      line_.error = std::string(error.what()) + " (see `buildwhy --help`)";
    }
    line_.diagnose.logs = logs_->results();
    for (const auto& [app, command] : commands_) {
      if (app->parsed()) line_.command = command;
    }
  }

 private:
  void take_build_command(const std::vector<std::string>& after_run) {
    std::vector<std::string>& words = line_.operands = run_->remaining();
    if (!words.empty() && words.front().starts_with('-')) throw CLI::ExtrasError({words.front()});
    const bool skip_dashes = words.empty() && !after_run.empty();
    words.insert(words.end(), after_run.begin() + (skip_dashes ? 1 : 0), after_run.end());
    if (words.empty()) throw CLI::ValidationError("run", "name the build's command, as in `buildwhy run -- make`");
  }

  CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& help, Command command) {
    CLI::App& app = *parent.add_subcommand(name, help);
    commands_.emplace_back(&app, command);
    return app;
  }

  void add_project_options(CLI::App& app) {
    ProjectOptions& project = line_.common.project;
    add_value(app, "--rules", "PATH", "Add the rules in a file or folder",
              [&project](const std::string& path) { project.rule_paths.push_back(path); });
    add_value(app, "--ignore", "RULE", "Silence a rule",
              [&project](const std::string& rule) { project.ignored_rules.push_back(rule); });
    add_text(app, "--root", "DIR", "The project's root (default: the CI workspace or the git root)", project.root);
    app.add_flag_callback("-v,--verbose", show_debug_messages, "Say on stderr what buildwhy is doing");
  }

  void add_format(CLI::App& app, const Choices<Format>& formats) {
    add_choice(app, "--format", "How to print (default: text)", formats, line_.common.output.format);
  }

  void add_colour(CLI::App& app) {
    add_choice(app, "--color", "When to use colour (default: auto)",
               Choices<Colour>{{"auto", Colour::automatic}, {"always", Colour::always}, {"never", Colour::never}},
               line_.common.output.colour);
  }

  void add_output_options(CLI::App& app) {
    OutputOptions& output = line_.common.output;
    add_format(app, all_formats());
    add_value(app, "--output", "FORMAT=PATH", "Also write this format to a file", [&output](const std::string& word) {
      const std::size_t equals = word.find('=');
      if (equals == std::string::npos || equals + 1 == word.size()) {
        throw CLI::ValidationError("--output", "`" + word + "` is not FORMAT=PATH, such as json=report.json");
      }
      output.extra.push_back({choose("--output", word.substr(0, equals), all_formats()), word.substr(equals + 1)});
    });
    add_switch(app, "--all", "Show every finding, unabridged", output.all);
    add_colour(app);
  }

  void add_baseline(CLI::App& app) {
    add_text(app, "--baseline", "LOG", "Hide what a good build's log or JSON report had too", line_.common.baseline);
  }

  void add_fail_on(CLI::App& app) {
    add_choice(app, "--fail-on", "What gives exit status 1 (default: failure)",
               Choices<FailOn>{{"failure", FailOn::failure}, {"warning", FailOn::warning}, {"never", FailOn::never}},
               line_.common.fail_on);
  }

  void add_probe(CLI::App& app) {
    add_switch(app, "--probe", "Take the versions that the log lacks from this machine", line_.common.probe);
  }

  void add_no_save(CLI::App& app) {
    add_switch(app, "--no-save", "Keep no copy of the build's output", line_.common.save, false);
  }

  void define_diagnose() {
    logs_ = app_.add_option("LOG", "Logs or archives of logs; stdin if none")->expected(0, -1)->allow_extra_args();
    add_output_options(app_);
    add_switch(app_, "--tee", "Pass the input through; the report goes to stderr", line_.diagnose.tee);
    add_probe(app_);
    add_baseline(app_);
    add_fail_on(app_);
    add_no_save(app_);
    add_project_options(app_);
  }

  void define_run() {
    run_ = &add_command(app_, "run", "Run a build and diagnose it: buildwhy run -- COMMAND...", Command::run);
    run_->prefix_command();
    add_output_options(*run_);
    add_probe(*run_);
    add_baseline(*run_);
    add_fail_on(*run_);
    add_no_save(*run_);
    add_project_options(*run_);
  }

  void define_issue() {
    CLI::App& app =
        add_command(app_, "issue", "Check a failure before it is filed, and draft the issue", Command::issue);
    IssueCommandOptions& issue = line_.issue;
    app.add_option("LOG", issue.log, "A log (default: stdin, or the last saved log)")->type_name("");
    add_format(app, {{"text", Format::text}, {"json", Format::json}});
    add_text(app, "--repo", "OWNER/NAME", "The GitHub repository for the links", issue.repo);
    add_text(app, "--attach", "PATH", "Write the whole log, redacted", issue.attachment);
    add_switch(app, "--reply", "Read a filed issue, and print a maintainer's comment", issue.reply);
    add_switch(app, "--no-redact", "Keep names and addresses in the draft; secrets are still masked", issue.redact,
               false);
    add_probe(app);
    add_colour(app);
    add_no_save(app);
    add_project_options(app);
  }

  void define_env() {
    CLI::App& app = add_command(app_, "env", "Check this machine's toolchain before a build", Command::env);
    add_output_options(app);
    add_project_options(app);
  }

  void define_triage() {
    CLI::App& app = add_command(app_, "triage", "Group many logs by root cause", Command::triage);
    app.add_option("PATH", line_.operands, "Logs, folders, archives or JSON reports")->type_name("")->required();
    add_output_options(app);
    add_fail_on(app);
    add_no_save(app);
    add_project_options(app);
  }

  void define_rule_commands() {
    CLI::App& explain = add_command(app_, "explain", "Print a rule's reason, fixes and example", Command::explain);
    explain.add_option("RULE", line_.operands, "A rule's id, as a report shows it")
        ->type_name("")
        ->expected(1)
        ->required();
    add_format(explain, document_formats());
    add_project_options(explain);

    CLI::App& rules = add_command(app_, "rules", "List or check rules", Command::rules_list);
    CLI::App& list = add_command(rules, "list", "List the rules", Command::rules_list);
    add_format(list, document_formats());
    add_project_options(list);
    CLI::App& check = add_command(rules, "check", "Check rule files, and run their examples", Command::rules_check);
    check.add_option("PATH", line_.operands, "Files or folders (default: the project's rules, else the built-in ones)")
        ->type_name("");
    add_project_options(check);
  }

  CommandLine& line_;
  CLI::App app_{"Says why a build failed, and how to fix it.", "buildwhy"};
  CLI::Option* logs_ = nullptr;
  CLI::App* run_ = nullptr;
  std::vector<std::pair<const CLI::App*, Command>> commands_;  // A parent comes before its children.
};

}  // namespace

CommandLine parse_command_line(std::vector<std::string> arguments) {
  CommandLine line;
  Parser(line).parse(std::move(arguments));
  return line;
}

}  // namespace buildwhy
