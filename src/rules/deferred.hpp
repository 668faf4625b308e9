#pragma once

#include <atomic>
#include <memory>
#include <string_view>
#include <utility>

namespace buildwhy {

// A value that stays packed until it is first read, since a run needs few of the rules' texts and tables. Reading is
// safe between threads.
template <class Value>
class Deferred {
 public:
  using Unpack = Value (*)(std::string_view);

  Deferred() = default;
  Deferred(std::string_view packed, Unpack unpack) : packed_(packed), unpack_(unpack) {}
  Deferred(Deferred&& other) noexcept { *this = std::move(other); }
  Deferred& operator=(Deferred&& other) noexcept {
    packed_ = other.packed_;
    unpack_ = other.unpack_;
    other.value_ = value_.exchange(other.value_);
    return *this;
  }
  ~Deferred() { delete value_.load(); }

  const Value& operator*() const { return *get(); }
  const Value* operator->() const { return get(); }
  Value& edit() { return *get(); }

 private:
  Value* get() const {
    Value* known = value_.load();
    if (known != nullptr) return known;
    auto made = std::make_unique<Value>(unpack_ == nullptr ? Value() : unpack_(packed_));
    return value_.compare_exchange_strong(known, made.get()) ? made.release() : known;
  }

  std::string_view packed_;
  Unpack unpack_ = nullptr;
  mutable std::atomic<Value*> value_ = nullptr;
};

}  // namespace buildwhy
