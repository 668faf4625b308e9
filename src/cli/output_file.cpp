#include "cli/output_file.hpp"

#include <filesystem>
#include <random>
#include <stdexcept>
#include <system_error>

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

constexpr auto kUsualPermissions = static_cast<fs::perms>(0666);

// The user knows the file by the name that they gave, not by that of its temporary copy.
template <typename Action>
void writing(const std::string& path, Action action) {
  try {
    action();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path);
  }
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : path_(path) {
  writing(path_, [&] {
    const FileKind kind = file_kind(path);
    if (path == "-" || File::standard_output().is_same_as(path)) {
      file_ = File(File::standard_output().descriptor(), path);
    } else if (File::standard_error().is_same_as(path)) {
      file_ = File(File::standard_error().descriptor(), path);
    } else if (path.starts_with("/dev/fd/") || (kind != FileKind::regular && kind != FileKind::missing)) {
      file_ = File::open_to_append(path);
    } else {
      target_ = fs::weakly_canonical(path);                          // A link stays a link.
      if (kind == FileKind::regular) File::open_to_append(target_);  // A read-only file is not replaced.
      const std::string temporary = target_ + ".tmp" + std::to_string(std::random_device()());
      file_ =
          File::create(temporary, kind == FileKind::regular ? fs::status(target_).permissions() : kUsualPermissions);
      temporary_ = temporary;
    }
  });
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  writing(path_, [&] { file_.write(bytes); });
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  writing(path_, [&] {
    file_.close();
    fs::rename(temporary_, target_);
  });
  temporary_.clear();
}

void refuse_to_overwrite(const std::string& output, const std::vector<std::string>& inputs) {
  if (output == "-" || file_kind(output) != FileKind::regular) return;
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (input == "-" ? File::standard_input().is_same_as(output) : fs::equivalent(input, output, missing)) {
      throw std::runtime_error("will not overwrite " + output + ", which is an input");
    }
  }
}

}  // namespace buildwhy
