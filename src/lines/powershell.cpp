#include "lines/powershell.hpp"

#include <algorithm>
#include <utility>

namespace buildwhy {
namespace {

constexpr std::size_t kMaxRecordLines = 48;
constexpr std::size_t kMaxJoinedBytes = 16384;

}  // namespace

void PowerShellUnwrapper::take(const Line& line, std::string_view text) {
  if (may_open_record(line, text) && std::none_of(record_.begin(), record_.end(), is_detail)) {
    if (!record_.empty()) release_record(false);
    --attempts_left_;
  } else if (record_.empty()) {
    join(line, text);
    busy_ = may_wrap(joined_.back().text, joined_.back().last_width);
    if (!busy_) flush();
    return;
  }
  flush();
  busy_ = true;
  record_.push_back({line, std::string(text)});
  record_text_ += line.text.substr(0, kDefaultWidth * 2);
  const bool genuine = record_text_.ends_with("NativeCommandError");
  if (genuine || record_.size() >= kMaxRecordLines) release_record(genuine);
}

void PowerShellUnwrapper::release_record(bool genuine) {
  if (genuine) {
    std::for_each(std::find_if(record_.begin(), record_.end(), is_detail), record_.end(),
                  [&](const Held& held) { width_ = std::max(width_, held.line.indent + held.text.size()); });
  }
  for (const Held& held : record_) join(held.line, held.text);
  if (genuine) {
    // The details follow a line that says, in the user's language, where the command stands.
    auto details = std::find_if(joined_.begin() + 1, joined_.end(), is_detail);
    if (details - joined_.begin() > 1) --details;
    joined_.erase(details, joined_.end());
    joined_.front().text.erase(0, joined_.front().line.first_word + 3);
  }
  flush();
  record_.clear();
  record_text_.clear();
  busy_ = false;
}

void PowerShellUnwrapper::join(const Line& line, std::string_view text) {
  if (wraps_into(line, text)) {
    // A message's line is the one with its severity, which a long path may push off the first.
    Held& held = joined_.back();
    if (!contains(held.text, ": ") && contains(text, ": ")) held.line.number = line.number;
    held.text += text;
  } else {
    joined_.push_back({line, std::string(text)});
  }
  joined_.back().last_width = line.indent + text.size();
}

bool PowerShellUnwrapper::wraps_into(const Line& next, std::string_view text) const {
  if (width_ == 0 || joined_.empty() || text.empty()) return false;
  const Held& held = joined_.back();
  if (!may_wrap(held.text, held.last_width) || held.text.size() > kMaxJoinedBytes || next.indent > held.line.indent)
    return false;
  if (held.text.ends_with(' ')) return held.last_width + next.first_word + 1 >= width_;
  // Only a word that no line could hold is split.
  return after_last(held.text, ' ').size() + next.first_word >= held.last_width;
}

void PowerShellUnwrapper::flush() {
  for (Held& held : joined_) {
    held.line.text = trim(held.text);
    held.line.first_word = static_cast<std::uint32_t>(std::min(held.line.text.find(' '), held.line.text.size()));
    output_(held.line);
  }
  joined_.clear();
}

void PowerShellUnwrapper::finish() { release_record(false); }

}  // namespace buildwhy
