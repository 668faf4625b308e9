// Finds the secrets and personal details in text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "report/sensitive_patterns.hpp"

namespace buildwhy {

enum class MaskScope { secrets, secrets_and_personal };

struct SensitiveSpan {
  std::size_t context = 0;  // Where what gave it away starts, such as a variable's name.
  std::size_t begin = 0;
  std::size_t end = 0;
  const SensitiveKind* kind = nullptr;
};

// In order, and not overlapping. `text` has no escape sequences, and may have many lines; a span may cross them.
std::vector<SensitiveSpan> find_sensitive(std::string_view text, MaskScope scope);

}  // namespace buildwhy
