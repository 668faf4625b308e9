#include "rules/section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace buildwhy {
namespace {

// The node itself, or the items of a list.
std::vector<const toml::node*> items(const toml::node* node) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> found;
  for (const toml::node& item : *node->as_array()) found.push_back(&item);
  return found;
}

}  // namespace

const toml::node* Section::take(Text key) {
  asked_.push_back(key);
  return table_.get(key);
}

void Section::problem(Text key, const std::string& message) {
  const toml::node* node = table_.get(key);
  problems_.push_back(
      fmt::format("{}:{}: {}", file_.file, (node != nullptr ? *node : table_).source().begin.line, message));
}

Text Section::text(Text key) {
  const toml::node* node = take(key);
  if (node == nullptr) return {};
  if (node->is_string()) return model_.keep(node->as_string()->get());
  problem(key, fmt::format("`{}` must be a string", key));
  return {};
}

Text Section::required_text(Text key) {
  const Text value = text(key);
  if (value.empty()) problem(key, fmt::format("`{}` is missing", key));
  return value;
}

std::vector<Text> Section::texts(Text key) {
  std::vector<Text> values;
  for (const toml::node* item : items(take(key))) {
    if (item->is_string()) {
      values.push_back(model_.keep(item->as_string()->get()));
    } else {
      problem(key, fmt::format("`{}` must be a string or a list of strings", key));
    }
  }
  return values;
}

std::vector<Text> Section::scalars(Text key) {
  const toml::node* node = table_.get(key);
  if (!node->is_boolean() && !node->is_integer()) return texts(key);
  take(key);
  if (node->is_integer()) return {model_.keep(std::to_string(node->as_integer()->get()))};
  return {node->as_boolean()->get() ? "*" : "!*"};
}

bool Section::flag(Text key) {
  const toml::node* node = take(key);
  if (node != nullptr && !node->is_boolean()) problem(key, fmt::format("`{}` must be true or false", key));
  return node != nullptr && node->is_boolean() && node->as_boolean()->get();
}

std::uint32_t Section::number(Text key, std::uint32_t fallback) {
  const toml::node* node = take(key);
  if (node == nullptr) return fallback;
  if (node->is_integer() && node->as_integer()->get() >= 0 && node->as_integer()->get() <= 1000) {
    return static_cast<std::uint32_t>(node->as_integer()->get());
  }
  problem(key, fmt::format("`{}` must be a number from 0 to 1000", key));
  return fallback;
}

std::vector<Condition> Section::conditions(Text key) {
  std::vector<Condition> found;
  each(key, [&](Section& inner) {
    for (const auto& [name, node] : inner.table_) found.push_back({model_.keep(name.str()), inner.scalars(name.str())});
  });
  return found;
}

std::vector<Setting> Section::settings(Text key) {
  std::vector<Setting> found;
  each(key, [&](Section& inner) { found = inner.all_settings(); });
  return found;
}

std::vector<Setting> Section::all_settings() {
  std::vector<Setting> found;
  for (const auto& [key, node] : table_) {
    const Text name = model_.keep(key.str());
    if (!node.is_boolean()) {
      for (const Text value : scalars(name)) found.push_back({name, value});
    } else if (flag(name)) {
      found.push_back({name, "yes"});
    }
  }
  return found;
}

std::size_t Section::index_of(Text key, Text value, std::span<const Text> names) {
  const auto found = std::find(names.begin(), names.end(), value);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  problem(key, fmt::format("`{}` is no {}; use one of: {}", value, key,
                           fmt::join(names.subspan(names[0].empty() ? 1 : 0), ", ")));
  return 0;
}

void Section::each(Text key, const std::function<void(Section&)>& read) {
  for (const toml::node* item : items(take(key))) {
    if (!item->is_table()) return problem(key, fmt::format("`{}` must be a table", key));
    Section inner(*item->as_table(), file_, model_, problems_);
    read(inner);
    inner.report_unknown_keys();
  }
}

void Section::report_unknown_keys() {
  std::sort(asked_.begin(), asked_.end());
  for (const auto& [key, node] : table_) {
    if (!std::binary_search(asked_.begin(), asked_.end(), key.str()))
      problem(key.str(), fmt::format("unknown key `{}`", key.str()));
  }
}

}  // namespace buildwhy
