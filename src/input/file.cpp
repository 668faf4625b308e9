#include "input/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "input/byte_source.hpp"

namespace buildwhy {
namespace {

constexpr int kWaitForever = -1;

FileKind kind_of(const struct stat& status) {
  if (S_ISREG(status.st_mode)) return FileKind::regular;
  if (S_ISDIR(status.st_mode)) return FileKind::folder;
  if (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)) return FileKind::pipe;
  return FileKind::other;
}

bool is_open_as(int descriptor, const struct stat& other) {
  struct stat status{};
  return ::fstat(descriptor, &status) == 0 && status.st_dev == other.st_dev && status.st_ino == other.st_ino;
}

bool wait_for(int descriptor, short events, int milliseconds) {
  pollfd request{descriptor, events, 0};
  return ::poll(&request, 1, milliseconds) > 0;
}

File open_file(const std::string& path, int flags, mode_t mode = 0) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode);
  if (descriptor < 0) throw_system_error(((flags & O_WRONLY) != 0 ? "cannot write " : "cannot read ") + path);
  return {descriptor, path};
}

}  // namespace

FileKind file_kind(const std::string& path) {
  if (path == "-") return File::standard_input().kind();
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? kind_of(status) : FileKind::missing;
}

File::File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

File::File(File&& other) noexcept { *this = std::move(other); }

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ > STDERR_FILENO) ::close(descriptor_);
}

const File& File::standard_input() {
  static const File file(STDIN_FILENO, "stdin");
  return file;
}

const File& File::standard_output() {
  static const File file(STDOUT_FILENO, "stdout");
  return file;
}

const File& File::standard_error() {
  static const File file(STDERR_FILENO, "stderr");
  return file;
}

File File::open(const std::string& path) {
  return path == "-" ? File(STDIN_FILENO, standard_input().name()) : open_file(path, O_RDONLY);
}

File File::open_to_append(const std::string& path) { return open_file(path, O_WRONLY | O_APPEND | O_CREAT, 0666); }

File File::create(const std::string& path, std::filesystem::perms permissions) {
  return open_file(path, O_WRONLY | O_CREAT | O_EXCL, static_cast<mode_t>(permissions));
}

std::size_t File::read(std::span<char> buffer) const {
  for (;;) {
    const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
    if (size >= 0) return static_cast<std::size_t>(size);
    if (errno == EAGAIN) {
      wait_for(descriptor_, POLLIN, kWaitForever);
    } else if (errno != EINTR) {
      throw_system_error("cannot read " + name_);
    }
  }
}

bool File::wait_readable(std::chrono::milliseconds limit) const {
  return wait_for(descriptor_, POLLIN, static_cast<int>(limit.count()));
}

bool File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t size = ::write(descriptor_, bytes.data(), bytes.size());
    if (size >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
    } else if (errno == EPIPE || errno == ECONNRESET) {
      return false;
    } else if (errno == EAGAIN) {
      wait_for(descriptor_, POLLOUT, kWaitForever);
    } else if (errno != EINTR) {
      throw_system_error("cannot write " + name_);
    }
  }
  return true;
}

void File::close() {
  if (is_open() && ::close(std::exchange(descriptor_, -1)) != 0) throw_system_error("cannot write " + name_);
}

void File::enlarge_pipe() const {
#ifdef F_SETPIPE_SZ
  ::fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);  // The most that Linux grants a user by default.
#endif
}

FileKind File::kind() const {
  struct stat status{};
  return ::fstat(descriptor_, &status) == 0 ? kind_of(status) : FileKind::missing;
}

bool File::is_terminal() const { return ::isatty(descriptor_) == 1; }

std::size_t File::terminal_columns() const {
  winsize size{};
  return ::ioctl(descriptor_, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool File::is_same_as(const File& other) const {
  struct stat status{};
  return ::fstat(other.descriptor_, &status) == 0 && is_open_as(descriptor_, status);
}

bool File::is_same_as(const std::string& path) const {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 && is_open_as(descriptor_, status);
}

std::string read_small_file(const std::string& path, std::size_t max_mebibytes) {
  const File file = File::open(path);
  std::string text;
  std::array<char, 16384> buffer;
  while (const std::size_t size = file.read(buffer)) {
    text.append(buffer.data(), size);
    if (text.size() > max_mebibytes << 20) {
      throw InputError(path + " is larger than the limit of " + std::to_string(max_mebibytes) + " MiB");
    }
  }
  return text;
}

void reserve_standard_streams() {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) < 0) ::open("/dev/null", O_RDWR);  // Takes the lowest free number.
  }
}

void throw_system_error(const std::string& what) { throw std::system_error(errno, std::generic_category(), what); }

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace buildwhy
