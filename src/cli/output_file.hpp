// Writes a file that the user named, so that a failure leaves an earlier one whole.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/file.hpp"

namespace buildwhy {

// A regular file is written beside its place, and moved there by `commit`. A device, a pipe, this program's own stdout
// or stderr, and `-` for stdout, are written in place. Failures are std::system_error.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  std::string path_;
  std::string target_;
  std::string temporary_;  // Empty when writing in place.
  File file_;
};

// Throws std::runtime_error if `output` is a regular file among `inputs`, by any name. The input `-` is stdin.
void refuse_to_overwrite(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace buildwhy
