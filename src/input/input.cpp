#include "input/input.hpp"

#include <system_error>

#include "input/signals.hpp"

namespace buildwhy {

Input::Input(const std::string& path, const InputOptions& options) : file_(File::open(path)), kind_(file_.kind()) {
  if (kind_ == FileKind::folder) throw InputError(name() + " is a folder; `buildwhy triage` reads the logs in one");
  if (options.tee) tee_.emplace(File::standard_output());
  if (is_pipe()) {
    file_.enlarge_pipe();
    if (options.save) saved_.emplace(saved_logs_folder());
  }
}

void Input::finish() noexcept {
  if (ended_ || (!is_pipe() && !tee_)) return;
  try {
    drain(*this);
  } catch (const std::exception&) {
    ended_ = true;  // What cannot be read cannot be drained.
  }
}

std::size_t Input::read_unless_stopped(std::span<char> buffer) {
  while (!must_stop_reading()) {
    if (kind_ != FileKind::regular && !file_.wait_readable(kSignalCheckInterval)) continue;
    const std::size_t size = file_.read(buffer);
    // Ctrl-C reaches the build too, and then its pipe ends in good time but not in good order.
    interrupted_ = size == 0 && is_pipe() && stop_signal() != 0;
    return size;
  }
  interrupted_ = true;
  return 0;
}

std::size_t Input::read(std::span<char> buffer) {
  if (ended_) return 0;
  std::string_view bytes;
  try {
    bytes = {buffer.data(), read_unless_stopped(buffer)};
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
  ended_ = bytes.empty();
  if (tee_) tee_->write(bytes);
  if (saved_) {
    saved_->append(bytes);
    if (ended_) saved_->finish();
  }
  return bytes.size();
}

}  // namespace buildwhy
