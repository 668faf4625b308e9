// One line on the terminal that is redrawn in place while work goes on.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace buildwhy {

// It is drawn ten times a second by a thread of its own, so the last text shows even while the caller waits for input.
// Quick work never shows it. It is cleared at the end.
class StatusLine {
 public:
  // Does nothing unless it is `wanted` and stderr is a terminal.
  explicit StatusLine(bool wanted);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  [[nodiscard]] bool is_live() const { return thread_.joinable(); }

  // Any text will do: it is made safe, and cut to the terminal's width.
  void show(std::string text);

  // Clears any status line, and keeps it away while `write` uses stderr.
  static void interrupt(const std::function<void()>& write);

 private:
  void draw_until_done();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::string text_;
  bool done_ = false;
  std::thread thread_;
};

}  // namespace buildwhy
