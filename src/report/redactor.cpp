#include "report/redactor.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "report/safe_text.hpp"
#include "report/strings.hpp"
#include "report/wording.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{256} << 10;
// Held back from each block, so that a secret which starts before the cut is seen whole. The largest keys are 13 KB.
constexpr std::size_t kLookAheadBytes = std::size_t{16} << 10;
constexpr std::size_t kLongestEscape = 256;

}  // namespace

std::string describe(const RedactionCounts& counts) {
  std::vector<std::string> parts;
  for (const auto& [kind, count] : counts) parts.push_back(counted(count, kind));
  return join(parts, ", ");
}

std::string LogRedactor::feed(std::string_view bytes) {
  std::string out;
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, kBlockBytes - pending_.size());
    pending_ += part;
    bytes.remove_prefix(part.size());
    if (pending_.size() == kBlockBytes) out += release();
  }
  return out;
}

std::string LogRedactor::finish() { return masker_.mask(without_escapes(std::exchange(pending_, {}))); }

std::string LogRedactor::release() {
  // The block may end inside an escape sequence.
  const std::size_t whole = std::min(pending_.find('\x1b', pending_.size() - kLongestEscape), pending_.size());
  const std::string text = without_escapes(std::string_view(pending_).substr(0, whole));
  std::size_t cut = text.size() - std::min(text.size(), kLookAheadBytes);
  if (const std::size_t line = text.rfind('\n', cut); line != std::string::npos && line >= cut / 2) cut = line + 1;

  std::vector<SensitiveSpan> spans = find_sensitive(text, MaskScope::secrets_and_personal);
  for (const SensitiveSpan& span : spans) {
    if (span.context < cut) cut = std::max(cut, span.end);
  }
  std::erase_if(spans, [&](const SensitiveSpan& span) { return span.end > cut; });
  pending_ = text.substr(cut) + pending_.substr(whole);
  return masker_.replace(std::string_view(text).substr(0, cut), spans);
}

}  // namespace buildwhy
