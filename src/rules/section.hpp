// One TOML table of a rule file, read with a message for each wrong type and unknown key.
#pragma once

#include <toml++/toml.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "rules/model.hpp"

namespace buildwhy {

class Section {
 public:
  Section(const toml::table& table, Origin file, Model& model, std::vector<std::string>& problems)
      : table_(table), file_(file), model_(model), problems_(problems) {}

  [[nodiscard]] Origin origin() const { return {file_.file, table_.source().begin.line, file_.from_project}; }
  [[nodiscard]] bool has(Text key) const { return table_.contains(key); }

  // Each reader gives an empty value, or `fallback`, for a key that is absent or wrong.
  Text text(Text key);
  Text required_text(Text key);
  std::vector<Text> texts(Text key);  // A text or a list of them.
  bool flag(Text key);
  std::uint32_t number(Text key, std::uint32_t fallback);
  std::vector<Condition> conditions(Text key);
  std::vector<Setting> settings(Text key);
  // Every key of this table as a setting.
  std::vector<Setting> all_settings();

  // The index in `names` of a value of `key`.
  std::size_t index_of(Text key, Text value, std::span<const Text> names);

  template <class Enum>
  Enum choice(Text key, std::span<const Text> names, Enum fallback) {
    return has(key) ? static_cast<Enum>(index_of(key, text(key), names)) : fallback;
  }

  // Reads the table, or each table of the list, at `key`, and reports the keys that `read` did not ask for.
  void each(Text key, const std::function<void(Section&)>& read);

  void report_unknown_keys();
  void problem(Text key, const std::string& message);

 private:
  const toml::node* take(Text key);
  std::vector<Text> scalars(Text key);

  const toml::table& table_;
  Origin file_;
  Model& model_;
  std::vector<std::string>& problems_;
  std::vector<Text> asked_;
};

}  // namespace buildwhy
