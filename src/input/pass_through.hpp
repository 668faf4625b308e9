// Passes a build's output on.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include "input/file.hpp"

namespace buildwhy {

// Never throws, so that the build is read to its end whatever happens to the reader.
class PassThrough {
 public:
  explicit PassThrough(const File& target) : target_(&target) {}

  void write(std::string_view bytes) {
    try {
      open_ = open_ && target_->write(bytes);
    } catch (const std::system_error& error) {
      open_ = false;
      fault_ = error.what();
    }
  }

  // Why output was lost, or empty. A reader that left is no fault.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  const File* target_;
  bool open_ = true;
  std::string fault_;
};

}  // namespace buildwhy
