// The values that a rule's texts and conditions can name, for one message.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "buildwhy/report.hpp"
#include "rules/model.hpp"

namespace buildwhy {

struct Value {
  std::string text;
  bool pasteable = true;  // It is the rules' own, or log text that no shell or package manager can misread.
};

class Values {
 public:
  // Both outlive this.
  Values(const Model& model, const Environment& facts) : model_(&model), facts_(&facts) {}

  // The first value given for a name stands.
  void add_from_log(std::string_view name, std::string text);
  void add_given(const Values& others);
  // Gives way to any other of its name, and is not passed on by `add_given`.
  void add_fallback(std::string_view name, std::string text);
  // Stands before any other of its name.
  void put_first(std::string_view name, Value value);

  [[nodiscard]] std::optional<Value> get(std::string_view placeholder) const;

  // Returns nullopt if a placeholder has no value.
  [[nodiscard]] std::optional<Value> fill(Text text) const;

  [[nodiscard]] bool hold(const std::vector<Condition>& conditions) const;

  // Adds the cells of the row that `lookup` names, or returns false.
  bool look_up(const Lookup& lookup);

  // From now on, adds to `names` each name that is asked for and unknown.
  void record_unknown(std::vector<std::string>& names) { unknown_ = &names; }

 private:
  [[nodiscard]] std::optional<Value> get_plain(std::string_view name) const;
  [[nodiscard]] std::optional<Value> derive(const Derived& derived) const;
  [[nodiscard]] bool passes_any(std::optional<std::string_view> value, const std::vector<Text>& tests) const;
  [[nodiscard]] bool row_passes(const Row& row, const std::vector<Condition>& conditions) const;

  const Model* model_;
  const Environment* facts_;
  std::vector<std::pair<std::string, Value>> given_;
  std::vector<std::pair<std::string, Value>> fallbacks_;
  std::vector<std::string>* unknown_ = nullptr;
  mutable int steps_left_ = 0;
  mutable std::vector<Text> deriving_;  // A derived value that needs itself is unknown.
};

}  // namespace buildwhy
