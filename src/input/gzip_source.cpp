#include "input/gzip_source.hpp"

#include <new>
#include <utility>

namespace buildwhy {
namespace {

constexpr int kExpectGzipHeader = 16;

}  // namespace

GzipSource::GzipSource(ByteSource& compressed, std::string name)
    : compressed_(compressed), name_(std::move(name)), input_(std::make_unique_for_overwrite<char[]>(kBlockBytes)) {
  if (inflateInit2(&stream_, kExpectGzipHeader + MAX_WBITS) != Z_OK) throw std::bad_alloc();
}

GzipSource::~GzipSource() { inflateEnd(&stream_); }

bool GzipSource::refill() {
  stream_.next_in = reinterpret_cast<Bytef*>(input_.get());
  stream_.avail_in = static_cast<uInt>(compressed_.read({input_.get(), kBlockBytes}));
  return stream_.avail_in != 0;
}

std::size_t GzipSource::read(std::span<char> buffer) {
  stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
  stream_.avail_out = static_cast<uInt>(buffer.size());
  while (stream_.avail_out == buffer.size()) {
    if (!fault_.empty()) throw InputError(name_ + " is cut off or damaged: " + fault_);
    if (between_streams_) {
      if (stream_.avail_in == 0 && !refill()) return 0;
      if (*stream_.next_in == 0) {  // Padding, which gzip accepts too.
        ++stream_.next_in;
        --stream_.avail_in;
        continue;
      }
      inflateReset(&stream_);
    }
    const int result = inflate(&stream_, Z_NO_FLUSH);
    between_streams_ = result == Z_STREAM_END;
    if (result == Z_BUF_ERROR) {
      if (!refill()) fault_ = "its gzip data ends too early";
    } else if (result != Z_OK && result != Z_STREAM_END) {
      fault_ = stream_.msg != nullptr ? stream_.msg : zError(result);
    }
  }
  return buffer.size() - stream_.avail_out;
}

}  // namespace buildwhy
