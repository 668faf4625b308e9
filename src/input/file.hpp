// The operating system's files, pipes and terminals. Failures are std::system_error, whose `what()` names the file.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace buildwhy {

// Sockets count as pipes: some programs give their children one for stdin.
enum class FileKind { missing, regular, folder, pipe, other };

// The path `-` stands for stdin.
FileKind file_kind(const std::string& path);

class File {
 public:
  File() = default;
  File(int descriptor, std::string name);  // Takes the descriptor over.
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  static const File& standard_input();
  static const File& standard_output();
  static const File& standard_error();

  // The path `-` stands for stdin.
  static File open(const std::string& path);
  static File open_to_append(const std::string& path);
  // Fails if the path exists.
  static File create(const std::string& path, std::filesystem::perms permissions);

  // Waits for at least one byte. Returns 0 at the end.
  std::size_t read(std::span<char> buffer) const;
  // Whether `read` would return at once. A signal ends the wait early.
  [[nodiscard]] bool wait_readable(std::chrono::milliseconds limit) const;
  // Writes all of it, however slow the reader. Returns false if the reader has gone, which is no fault.
  bool write(std::string_view bytes) const;
  // Reports what some file systems only find out now, such as a full quota.
  void close();

  // Lets a pipe's writer run further ahead, where the system allows it.
  void enlarge_pipe() const;

  [[nodiscard]] FileKind kind() const;
  [[nodiscard]] bool is_terminal() const;
  [[nodiscard]] std::size_t terminal_columns() const;  // 0 if unknown.
  [[nodiscard]] bool is_same_as(const File& other) const;
  [[nodiscard]] bool is_same_as(const std::string& path) const;

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  int descriptor_ = -1;
  std::string name_;
};

// Throws InputError, naming the limit, for a file of more than `max_mebibytes`.
std::string read_small_file(const std::string& path, std::size_t max_mebibytes);

// Points a closed stdin, stdout or stderr at /dev/null, so that no file opened later takes its number.
void reserve_standard_streams();

// Throws the std::system_error for `errno`.
[[noreturn]] void throw_system_error(const std::string& what);

// Empty if the variable is not set.
std::string environment_variable(const char* name);

}  // namespace buildwhy
