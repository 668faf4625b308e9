// Decompresses gzip with zlib, which unlike libarchive checks the CRC and yields all of a stream that was cut off.
#pragma once

#include <zlib.h>

#include <memory>
#include <string>

#include "input/byte_source.hpp"

namespace buildwhy {

// Streams that were joined end to end are read as one.
class GzipSource final : public ByteSource {
 public:
  GzipSource(ByteSource& compressed, std::string name);
  ~GzipSource() override;

  std::size_t read(std::span<char> buffer) override;

 private:
  bool refill();

  ByteSource& compressed_;
  std::string name_;
  std::unique_ptr<char[]> input_;
  z_stream stream_{};
  bool between_streams_ = false;
  std::string fault_;
};

}  // namespace buildwhy
