// Cuts text into clean lines. The result does not depend on how the text is cut into blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "lines/line.hpp"
#include "lines/powershell.hpp"

namespace buildwhy {

class LineReader {
 public:
  // A longer line keeps its start and its end.
  static constexpr std::size_t kMaxLineBytes = 32768;

  explicit LineReader(LineSink& sink) : unwrapper_(sink) {}

  void feed(std::string_view block);
  void finish();

  [[nodiscard]] std::uint64_t line_count() const { return number_ - (line_started_ ? 0 : 1); }

 private:
  // The rare bytes that a piece may hold.
  struct Rare {
    bool escape = true;
    bool stray = true;
    bool tab = true;
  };

  void carry(std::string_view text);
  void take_carried(bool ends_line);
  void take(std::string_view piece, bool ends_line, Rare rare);

  PowerShellUnwrapper unwrapper_;
  std::uint64_t number_ = 1;
  bool line_started_ = false;
  bool line_given_ = false;  // A piece of this line, up to a CR, has gone to the sink.
  std::string carried_;
  std::string without_strays_;
  std::string without_escapes_;
  std::string without_colour_;
};

}  // namespace buildwhy
