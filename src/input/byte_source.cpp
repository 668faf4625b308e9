#include "input/byte_source.hpp"

#include <memory>

namespace buildwhy {

void drain(ByteSource& source) {
  const auto buffer = std::make_unique_for_overwrite<char[]>(kBlockBytes);
  while (source.read({buffer.get(), kBlockBytes}) != 0) {
  }
}

}  // namespace buildwhy
