#include "report/masker.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "report/safe_text.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxCounted = 50'000;
constexpr std::size_t kMaxRemembered = 64;
constexpr std::size_t kTellingPrefix = 12;

std::vector<std::string*> single_lines(Finding& finding) {
  std::vector<std::string*> fields{&finding.message, &finding.failing_command, &finding.title,
                                   &finding.why,     &finding.check,           &finding.link};
  for (auto* location : {&finding.location, &finding.user_location}) {
    if (*location) fields.push_back(&(*location)->file);
  }
  for (std::string& unit : finding.units) fields.push_back(&unit);
  for (Fix& fix : finding.fixes) fields.push_back(&fix.text);
  return fields;
}

std::string printable_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
  return join(lines, "\n");
}

}  // namespace

std::string Masker::mask(std::string_view text) { return replace(text, find_sensitive(text, scope_)); }

std::string Masker::replace(std::string_view text, std::span<const SensitiveSpan> spans) {
  std::string out;
  std::size_t at = 0;
  for (const SensitiveSpan& span : spans) {
    out += text.substr(at, span.begin - at);
    std::string value;
    for (const std::string_view part : split(text.substr(span.begin, span.end - span.begin), '\n')) {
      const std::size_t start = part.find_first_not_of(" \r");
      if (start != std::string_view::npos) {
        out += span.kind->placeholder;
        value += part.substr(start);
        // A message that was rejoined has a space where the line was wrapped.
        if (!span.kind->personal) remember(part.substr(start));
      }
      out += '\n';
    }
    out.pop_back();
    if (!span.kind->personal) remember(value);
    count(value, *span.kind);
    at = span.end;
  }
  return out += text.substr(at);
}

std::string Masker::clean(std::string_view text) { return mask(printable(text)); }

Finding Masker::clean(Finding finding) {
  finding.rule = printable(finding.rule);
  finding.fingerprint = printable(finding.fingerprint);
  if (finding.category) finding.category = printable(*finding.category);
  const std::vector<std::string*> fields = single_lines(finding);
  for (std::string* field : fields) *field = clean(*field);
  clean(finding.excerpt);
  clean(finding.evidence);

  for (Fix& fix : finding.fixes) {
    if (!fix.command) continue;
    fix.command = printable_lines(*fix.command);
    std::string masked = mask(*fix.command);
    mask_remembered(masked);
    if (masked != *fix.command) fix.command.reset();
  }
  for (std::string* field : fields) mask_remembered(*field);
  for (auto* lines : {&finding.excerpt, &finding.evidence}) {
    for (ExcerptLine& line : *lines) mask_remembered(line.text);
  }
  return finding;
}

// Together, so that a key or a wrapped token is seen whole.
void Masker::clean(std::vector<ExcerptLine>& lines) {
  std::string text;
  for (const ExcerptLine& line : lines) text.append(printable(line.text)) += '\n';
  if (text.empty()) return;
  text.pop_back();
  const std::string masked = mask(text);
  const std::vector<std::string_view> parts = split(masked, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i].text = parts.at(i);
}

void Masker::count(std::string_view value, const SensitiveKind& kind) {
  if (value.empty() || counted_.size() == kMaxCounted) return;
  if (counted_.insert(std::hash<std::string_view>{}(value)).second) ++counts_[std::string(kind.name)];
}

void Masker::remember(std::string_view value) {
  // Of `user:password`, the password. A short plain word would be found in too much else.
  value.remove_prefix(value.find(':') + 1);
  if (secrets_.size() == kMaxRemembered || std::ranges::count(secrets_, value) > 0) return;
  if (value.size() >= (std::ranges::all_of(value, is_ascii_lower) ? 9U : 6U)) secrets_.emplace_back(value);
}

void Masker::mask_remembered(std::string& text) const {
  for (const std::string_view secret : secrets_) {
    for (std::size_t at = 0; (at = text.find(secret.substr(0, kTellingPrefix), at)) != std::string::npos; at += 3) {
      const std::string_view rest = std::string_view(text).substr(at);
      const auto length = static_cast<std::size_t>(std::ranges::mismatch(rest, secret).in1 - rest.begin());
      text = printable(text.replace(at, length, "***"));
    }
  }
}

std::string cleaned(std::string_view text) { return Masker().clean(text); }

Finding cleaned(const Finding& finding) { return Masker().clean(finding); }

}  // namespace buildwhy
