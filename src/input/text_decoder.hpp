// Turns a log's bytes into UTF-8. Only a byte-order mark selects UTF-16; all else passes through untouched.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace buildwhy {

class TextDecoder {
 public:
  // The view that `output` gets dies when it returns.
  explicit TextDecoder(std::function<void(std::string_view)> output);
  ~TextDecoder();

  void feed(std::string_view bytes);
  void finish();

 private:
  class Converter;

  void start();
  void pass(std::string_view bytes, bool last);

  std::function<void(std::string_view)> output_;
  std::string head_;
  bool started_ = false;
  std::unique_ptr<Converter> converter_;
};

}  // namespace buildwhy
