#include "cli/status_line.hpp"

#include <chrono>
#include <system_error>
#include <utility>

#include "cli/terminal.hpp"
#include "input/pass_through.hpp"
#include "report/safe_text.hpp"

namespace buildwhy {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{100};
constexpr std::size_t kUsualColumns = 80;

std::mutex screen_mutex;
std::string on_screen;

// The cursor goes back to the line's start, so that a build that writes to the terminal too overwrites the status.
void draw(const std::string& line) {
  if (line == on_screen) return;
  PassThrough(File::standard_error()).write("\r\x1b[K" + line + "\r");
  on_screen = line;
}

}  // namespace

StatusLine::StatusLine(bool wanted) {
  if (!wanted || !understands_escapes(File::standard_error())) return;
  try {
    thread_ = std::thread([this] { draw_until_done(); });
  } catch (const std::system_error&) {
    return;  // The work matters more than its display.
  }
}

StatusLine::~StatusLine() {
  if (!is_live()) return;
  {
    const std::lock_guard lock(mutex_);
    done_ = true;
  }
  wake_.notify_one();
  thread_.join();
  interrupt([] {});
}

void StatusLine::show(std::string text) {
  const std::lock_guard lock(mutex_);
  text_ = std::move(text);
}

void StatusLine::interrupt(const std::function<void()>& write) {
  const std::lock_guard lock(screen_mutex);
  draw("");
  write();
}

void StatusLine::draw_until_done() {
  for (;;) {
    std::unique_lock lock(mutex_);
    if (wake_.wait_for(lock, kRedrawInterval, [this] { return done_; })) return;
    const std::string text = text_;
    lock.unlock();  // A terminal that is paused must not stall `show`.

    const std::size_t columns = File::standard_error().terminal_columns();
    const std::lock_guard screen_lock(screen_mutex);
    draw(safe_line(text, (columns > 1 ? columns : kUsualColumns) - 1));
  }
}

}  // namespace buildwhy
