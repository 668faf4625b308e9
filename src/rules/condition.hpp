// The tests that `when`, `where` and table cells can state.
#pragma once

#include <optional>
#include <string_view>

namespace buildwhy {

// Whether `text` is `pattern`, in which `*` stands for any text.
bool glob_matches(std::string_view pattern, std::string_view text, bool fold_case = false);

// Whether `value` passes `test`, whose placeholders are filled in.
bool passes(std::optional<std::string_view> value, std::string_view test);

}  // namespace buildwhy
