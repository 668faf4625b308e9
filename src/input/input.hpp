// A file or pipe that the user named, as raw bytes.
#pragma once

#include <optional>
#include <string>

#include "input/byte_source.hpp"
#include "input/file.hpp"
#include "input/pass_through.hpp"
#include "input/saved_log.hpp"

namespace buildwhy {

struct InputOptions {
  bool tee = false;  // Copy the bytes to stdout as they come.
  bool save = true;  // Keep a copy of a pipe's bytes.
};

// Ends early when a signal has asked the program to stop.
class Input final : public ByteSource {
 public:
  // The path `-` stands for stdin. Throws std::runtime_error.
  Input(const std::string& path, const InputOptions& options);

  // Reads what is left of a pipe or of a teed file: its writer must never meet a closed pipe.
  ~Input() override { finish(); }
  void finish() noexcept;

  std::size_t read(std::span<char> buffer) override;
  [[nodiscard]] bool is_cheap() const override { return kind_ == FileKind::regular && !tee_; }

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] bool is_pipe() const { return kind_ == FileKind::pipe; }
  [[nodiscard]] bool was_interrupted() const { return interrupted_; }
  [[nodiscard]] std::string saved_note() const { return saved_ ? saved_->note() : ""; }
  [[nodiscard]] std::string tee_fault() const { return tee_ ? tee_->fault() : ""; }

 private:
  std::size_t read_unless_stopped(std::span<char> buffer);

  File file_;
  FileKind kind_;
  std::optional<PassThrough> tee_;
  std::optional<SavedLog> saved_;
  bool ended_ = false;
  bool interrupted_ = false;
};

}  // namespace buildwhy
