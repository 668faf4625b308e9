#include "rules/values.hpp"

#include <algorithm>
#include <utility>

#include "lines/text.hpp"
#include "rules/condition.hpp"
#include "rules/indexing.hpp"
#include "rules/template.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxPasteableBytes = 200;
constexpr std::size_t kMaxWords = 80;
constexpr std::size_t kMaxDerivingDepth = 8;
constexpr int kMaxDerivingSteps = 2000;
constexpr std::size_t kMaxFilledBytes = 16384;

// A leading dash makes an option, and a trailing one tells apt to remove the package.
bool is_pasteable(std::string_view text) {
  return !text.empty() && text.size() <= kMaxPasteableBytes && !text.starts_with('-') && !text.ends_with('-') &&
         std::all_of(text.begin(), text.end(), [](char c) { return is_name(c) || c == '/'; });
}

Value from_log(std::string text) {
  const bool pasteable = is_pasteable(text);
  return {std::move(text), pasteable};
}

// The names, qualified names and relative paths in a text.
std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  const auto add = [&](std::string_view word) {
    while (!word.empty() && !is_word(word.back()) && word.back() != '+') word.remove_suffix(1);
    if (word.size() > 1 && words.size() < kMaxWords && std::find(words.begin(), words.end(), word) == words.end())
      words.push_back(word);
  };
  for (Cursor cursor(text); !cursor.done(); cursor.skip(1)) {
    const std::string_view rest = cursor.rest();
    const std::string_view word =
        rest.substr(0, cursor.span([](char c) { return is_name(c) || c == '/' || c == ':'; }));
    add(word);
    add(base_name(word));
    for (Cursor part(base_name(word)); !part.done(); part.skip(1)) {
      const std::string_view start = part.rest();
      add(start.substr(0, part.span(is_word)));
    }
  }
  return words;
}

const Setting* find_cell(const Row& row, Text column) {
  const auto cell = std::find_if(row.begin(), row.end(), [&](const Setting& each) { return each.name == column; });
  return cell == row.end() ? nullptr : &*cell;
}

}  // namespace

void Values::add_from_log(std::string_view name, std::string text) {
  if (!text.empty()) given_.emplace_back(name, from_log(std::move(text)));
}

void Values::add_given(const Values& others) {
  given_.insert(given_.end(), others.given_.begin(), others.given_.end());
}

void Values::add_fallback(std::string_view name, std::string text) {
  if (!text.empty()) fallbacks_.emplace_back(name, from_log(std::move(text)));
}

void Values::put_first(std::string_view name, Value value) { given_.emplace(given_.begin(), name, std::move(value)); }

std::optional<Value> Values::get_plain(std::string_view name) const {
  for (const auto* list : {&given_, &fallbacks_}) {
    for (const auto& [given, value] : *list) {
      if (given == name) return value;
    }
  }
  if (const auto fact = facts_->find(name); fact != facts_->end()) return from_log(fact->second.value);
  std::optional<Value> value;
  if (deriving_.empty()) steps_left_ = kMaxDerivingSteps;
  if (--steps_left_ > 0 && deriving_.size() < kMaxDerivingDepth &&
      std::find(deriving_.begin(), deriving_.end(), name) == deriving_.end()) {
    deriving_.push_back(name);
    for (auto derived = model_->derived.begin(); !value && derived != model_->derived.end(); ++derived) {
      if (derived->name == name) value = derive(*derived);
    }
    deriving_.pop_back();
  }
  if (!value && unknown_ != nullptr) unknown_->emplace_back(name);
  return value;
}

std::optional<Value> Values::derive(const Derived& derived) const {
  if (!hold(derived.when)) return std::nullopt;
  if (derived.table.empty()) return fill(derived.value);
  const Setting* found = nullptr;
  for (const Row& row : items_of(model_->tables, derived.table)) {
    if (const Setting* cell = find_cell(row, derived.take); cell != nullptr && row_passes(row, derived.where)) {
      found = cell;
      if (!derived.last) break;
    }
  }
  if (found == nullptr) return std::nullopt;
  return Value{std::string(found->value)};
}

std::optional<Value> Values::get(std::string_view placeholder) const {
  const auto [name, filters] = split_placeholder(placeholder);
  std::optional<Value> value = get_plain(name);
  if (value && !filters.empty()) {
    value->text = apply_filters(value->text, filters).value_or("");
    if (value->text.empty()) return std::nullopt;
    // Only the rules' own text may be more than a word, whatever a filter makes of it.
    value->pasteable = is_pasteable(value->text);
  }
  return value;
}

std::optional<Value> Values::fill(Text text) const {
  Value filled;
  bool known = true;
  parse_template(
      text, [&](Text literal) { filled.text += literal; },
      [&](Text placeholder) {
        const std::optional<Value> value = get(placeholder);
        known = known && value.has_value() && filled.text.size() < kMaxFilledBytes;
        if (!known) return;
        filled.text += value->text;
        filled.pasteable = filled.pasteable && value->pasteable;
      });
  if (!known) return std::nullopt;
  return filled;
}

bool Values::passes_any(std::optional<std::string_view> value, const std::vector<Text>& tests) const {
  return std::any_of(tests.begin(), tests.end(), [&](Text test) {
    if (!contains(test, "{")) return passes(value, test);
    const std::optional<Value> filled = fill(test);
    return filled ? passes(value, filled->text) : test.starts_with('?');
  });
}

bool Values::hold(const std::vector<Condition>& conditions) const {
  return std::all_of(conditions.begin(), conditions.end(), [&](const Condition& condition) {
    const std::optional<Value> value = get(condition.key);
    return passes_any(value ? std::optional<std::string_view>(value->text) : std::nullopt, condition.any);
  });
}

bool Values::row_passes(const Row& row, const std::vector<Condition>& conditions) const {
  return std::all_of(conditions.begin(), conditions.end(), [&](const Condition& condition) {
    const auto column = split_placeholder(condition.key);
    if (find_cell(row, column.first) == nullptr) return passes_any(std::nullopt, condition.any);
    return std::any_of(row.begin(), row.end(), [&](const Setting& cell) {
      return cell.name == column.first &&
             passes_any(apply_filters(std::string(cell.value), column.second).value_or(""), condition.any);
    });
  });
}

bool Values::look_up(const Lookup& lookup) {
  const std::optional<Value> key = fill(lookup.key);
  if (!key) return false;
  std::vector<std::string_view> words = {key->text};
  if (lookup.words) words = words_of(key->text);
  // The earliest word wins, and for each an exact cell goes before one with a `*`.
  std::size_t best = 2 * words.size();
  const Row* found = nullptr;
  const auto& rows = items_of(model_->tables, lookup.table);
  for (const std::uint32_t number : rows_to_try(*model_, lookup, words)) {
    const Row& row = rows[number];
    for (const Setting& cell : row) {
      if (cell.name != lookup.column) continue;
      for (std::size_t i = 0; 2 * i < best; ++i) {
        if (!glob_matches(cell.value, words[i], lookup.fold)) continue;
        if (const std::size_t place = 2 * i + (contains(cell.value, "*") ? 1 : 0); place < best) {
          best = place;
          found = &row;
        }
      }
    }
  }
  if (found == nullptr) return false;
  if (lookup.words) add_from_log("word", std::string(words[best / 2]));
  for (const Setting& cell : *found) given_.emplace_back(cell.name, Value{std::string(cell.value)});
  return true;
}

}  // namespace buildwhy
