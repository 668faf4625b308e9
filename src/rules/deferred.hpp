#pragma once

#include <atomic>
#include <memory>
#include <string_view>
#include <utility>

namespace buildwhy {

// Holds a value that is made at its first use. That is safe between threads: if two make it, one is thrown away.
template <class Value>
class Lazy {
 public:
  Lazy() = default;
  Lazy(Lazy&& other) noexcept { *this = std::move(other); }
  Lazy& operator=(Lazy&& other) noexcept {
    Value* const own = value_.load(std::memory_order_relaxed);
    value_.store(other.value_.load(std::memory_order_relaxed), std::memory_order_relaxed);
    other.value_.store(own, std::memory_order_relaxed);
    return *this;
  }
  ~Lazy() { delete value_.load(); }

  // `make` returns a `std::unique_ptr`.
  template <class Make>
  Value& get(Make make) const {
    Value* known = value_.load();
    if (known != nullptr) return *known;
    std::unique_ptr<Value> made = make();
    return value_.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
  }

 private:
  mutable std::atomic<Value*> value_ = nullptr;
};

// A value that stays packed until it is first read, since a run needs few of the rules, patterns and rows.
template <class Value>
class Deferred {
 public:
  Deferred() = default;
  explicit Deferred(std::string_view packed) : packed_(packed) {}
  explicit Deferred(Value value) { edit() = std::move(value); }

  operator const Value&() const { return get(); }  // NOLINT(google-explicit-constructor)
  const Value& operator*() const { return get(); }
  const Value* operator->() const { return &get(); }
  Value& edit() { return get(); }

 private:
  // Defined in packing.cpp, for each kind of value.
  static std::unique_ptr<Value> unpack(std::string_view packed);

  Value& get() const {
    return value_.get([this] { return unpack(packed_); });
  }

  std::string_view packed_;
  Lazy<Value> value_;
};

}  // namespace buildwhy
