// Hands a source's bytes to their consumer, in buffers that are reused.
#pragma once

#include <functional>
#include <string_view>

#include "input/byte_source.hpp"

namespace buildwhy {

// With `on`, a source that turns out to be large, and is not cheap, is read on a second thread, ahead of the consumer.
enum class ReadAhead { on, off };

// Calls `consume` on this thread, in order; a block dies when it returns. An exception of the source comes after the
// blocks before it.
void for_each_block(ByteSource& source, ReadAhead read_ahead, const std::function<void(std::string_view)>& consume);

}  // namespace buildwhy
