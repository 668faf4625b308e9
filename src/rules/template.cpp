#include "rules/template.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kShortBytes = 80;
constexpr std::size_t kMaxMangledBytes = 1000;

std::string version_parts(std::string_view version, int parts) {
  Cursor cursor(version);
  cursor.digits();
  for (Cursor next = cursor; --parts > 0 && next.eat('.') && next.digits();) cursor = next;
  return std::string(version.substr(0, version.size() - cursor.rest().size()));
}

std::string demangled(const std::string& symbol) {
  // Apple adds an underscore; the loader adds a version.
  const std::string mangled = symbol.substr(0, symbol.find_first_of("@,")).substr(symbol.starts_with("__Z") ? 1 : 0);
  if (!mangled.starts_with("_Z") || mangled.size() > kMaxMangledBytes) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : symbol;
}

std::string shortened(std::string_view value) {
  std::string text = without_template_arguments(value);
  // Cut at a word's end, so that no secret is left in part and unrecognisable.
  const std::size_t end = text.find_last_of(" (,", kShortBytes);
  if (text.size() > kShortBytes && end != kNowhere) text.replace(end + 1, kNowhere, "...");
  return text;
}

std::optional<std::string> apply_filter(std::string value, std::string_view filter) {
  if (filter == "major") return version_parts(value, 1);
  if (filter == "minor") return version_parts(value, 2);
  if (filter == "base") return std::string(base_name(value));
  if (filter == "stem") return std::string(base_name(value).substr(0, base_name(value).rfind('.')));
  if (filter == "dir") return base_name(value) == value ? "." : value.substr(0, value.find_last_of("/\\"));
  if (filter == "demangled") return demangled(value);
  if (filter == "short") return shortened(value);
  if (filter == "nodot") {
    value = version_parts(value, 2);
    std::erase(value, '.');
    return value;
  }
  if (filter != "lower" && filter != "upper") return std::nullopt;
  std::transform(value.begin(), value.end(), value.begin(), filter == "lower" ? to_lower : to_upper);
  return value;
}

}  // namespace

std::pair<std::string_view, std::string_view> split_placeholder(std::string_view placeholder) {
  const std::size_t colon = placeholder.find(':');
  return {placeholder.substr(0, colon), colon == kNowhere ? "" : placeholder.substr(colon + 1)};
}

std::optional<std::string> apply_filters(std::string value, std::string_view filters) {
  std::optional<std::string> result = std::move(value);
  for_each_piece(filters, ':', [&](std::string_view filter) {
    if (result && !filter.empty()) result = apply_filter(std::move(*result), filter);
  });
  return result;
}

}  // namespace buildwhy
