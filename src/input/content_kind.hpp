// Tells from its first bytes what an input is.
#pragma once

#include <cstddef>
#include <string_view>

namespace buildwhy {

enum class ContentKind { text, gzip, xz, zstd, bzip2, zip, tar, binary };

struct Content {
  ContentKind kind = ContentKind::text;
  std::string_view description;  // For `binary`: such as "a program".
};

// The most bytes that `identify` looks at.
inline constexpr std::size_t kHeadBytes = 4096;

// Whether more bytes could not matter. A line of plain text is enough, so that a slow build is not held back.
bool is_enough_to_identify(std::string_view head);

// NUL bytes, UTF-16 and the bytes of a code page are all text.
Content identify(std::string_view head);

}  // namespace buildwhy
