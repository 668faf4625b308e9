#include "tokenize/tokenizer.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "lines/line_reader.hpp"
#include "rules/knowledge.hpp"
#include "tests/support/case_file.hpp"
#include "tests/support/diagnosis.hpp"

namespace buildwhy {
namespace {

// Writes a message as `LINE [FIRST-LAST] SEVERITY [FILE:LINE:COLUMN] | WORDS`. Progress and plain lines are left out.
struct Recorder final : EventSink {
  bool wants(const Line&, const LiteralHits&) override { return false; }
  void on_progress(const Line&, Start, Counter) override {}
  void on_plain(const Line&) override {}
  void on_warning(const Line& line, const LiteralHits&) override {
    events.push_back(fmt::format("{} warning", line.number));
  }

  void on_invocation(const Line& line, std::string_view command) override {
    events.push_back(fmt::format("{} typed | {}", line.number, command));
  }

  void on_message(Message& message) override {
    std::string event = std::to_string(message.line);
    if (message.lines.size() > 1)
      event += fmt::format(" [{}-{}]", message.lines.front().log_line, message.lines.back().log_line);
    event += message.severity == Severity::error ? " error" : message.severity == Severity::warning ? " warning" : "";
    if (const auto& place = message.place) event += fmt::format(" {}:{}:{}", place->file, place->line, place->column);
    events.push_back(fmt::format("{}{} | {}", event, message.handled ? " handled" : "", message.words()));
  }

  std::vector<std::string> events;
};

struct FindShape {
  using Item = ShapedLine;
  void operator()(ShapedLine& line) const { find_shape(line, built_in_rules().knowledge().vocabulary); }
};

std::vector<std::string> events_of(std::string_view log) {
  Recorder recorder;
  Tokenizer tokenizer(built_in_rules().knowledge().vocabulary, recorder);
  SecondThread none(false);
  LineReader reader(FindShape(), tokenizer, none);
  reader.feed(log);
  reader.finish();
  tokenizer.finish();
  if (recorder.events.empty()) return {"nothing"};
  return recorder.events;
}

TEST(Tokenizer, GivesWholeMessages) {
  for (const Case& each : read_cases("tokenize/cases")) EXPECT_EQ(events_of(each.log), each.expected) << each.name;
}

TEST(Tokenizer, KnowsTranslatedSeverities) {
  const std::vector<std::vector<std::string>> languages = {
      {"Fehler: ", "schwerwiegender Fehler: ", "Warnung: ", "Anmerkung: "},
      {"erreur: ", "erreur fatale: ", "attention: ", "note: "},
      {"error: ", "error fatal: ", "aviso: ", "nota: "},
      {"ошибка: ", "фатальная ошибка: ", "предупреждение: ", "замечание: "},
      {"помилка: ", "критична помилка: ", "попередження: ", "зауваження: "},
      {"错误：", "致命错误：", "警告：", "附注："},
      {"錯誤：", "嚴重錯誤：", "警告：", "附註："},
      {"エラー: ", "致命的エラー: ", "警告: ", "備考: "},
      {"fel: ", "ödesdigert fel: ", "varning: ", "anm: "},
      {"virhe: ", "vakava virhe: ", "varoitus: ", "huom: "},
      {"fejl: ", "fatal fejl: ", "advarsel: ", "bemærk: "},
      {"hata: ", "ölümcül hata: ", "UYARI: ", "bilgi: "},
      {"greška: ", "fatalna greška: ", "upozorenje: ", "napomena: "},
      {"error: ", "fatal error: ", "peringatan: ", "catatan: "},
      {"грешка: ", "кобна грешка: ", "упозорење: ", "напомена: "},
  };
  const std::vector<std::string> expected = {"1 warning", "2 [2-3] error a.c:2:5 | b", "4 error a.c:4:5 | d"};
  for (const auto& words : languages) {
    const std::string log =
        fmt::format("a.c:1:5: {}a\na.c:2:5: {}b\na.c:3:5: {}c\na.c:4:5: {}d\n", words[2], words[0], words[3], words[1]);
    EXPECT_EQ(events_of(log), expected) << log;
  }
}

}  // namespace
}  // namespace buildwhy
