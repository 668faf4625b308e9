#include "rules/packing.hpp"

#include <type_traits>

namespace buildwhy {
namespace {

// Numbers take seven bits a byte; texts and lists follow their size.
class Writer {
 public:
  void number(std::size_t& value) {
    std::size_t rest = value;
    for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  }

  void text(Text& value, std::size_t /*size*/) { bytes += value; }

  std::string bytes;
};

class Reader {
 public:
  explicit Reader(const char* bytes) : at_(bytes) {}

  void number(std::size_t& value) {
    value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(*at_++);
      value |= static_cast<std::size_t>(byte & 0x7F) << shift;
      if (byte < 0x80) return;
    }
  }

  void text(Text& value, std::size_t size) {
    value = {at_, size};
    at_ += size;
  }

 private:
  const char* at_;
};

template <class Archive, class Value>
void transfer(Archive& archive, Value& value);

template <class Value>
std::string write(Value& value) {
  Writer writer;
  transfer(writer, value);
  return writer.bytes;
}

template <class Value>
Value read(std::string_view packed) {
  Value value;
  Reader reader(packed.data());
  transfer(reader, value);
  return value;
}

template <class Value>
void transfer(Writer& writer, Deferred<Value>& deferred) {
  const std::string bytes = write(deferred.edit());
  Text text = bytes;
  transfer(writer, text);
}

template <class Value>
void transfer(Reader& reader, Deferred<Value>& deferred) {
  Text text;
  transfer(reader, text);
  deferred = {text, read<Value>};
}

template <class Archive, class Value>
void transfer(Archive& archive, Value& value) {
  if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    auto number = static_cast<std::size_t>(value);
    archive.number(number);
    value = static_cast<Value>(number);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto&... field) { (transfer(archive, field), ...); }, value.fields());
  } else {
    std::size_t size = value.size();
    archive.number(size);
    if constexpr (std::is_same_v<Value, Text>) {
      archive.text(value, size);
    } else {
      value.resize(size);
      for (auto& item : value) transfer(archive, item);
    }
  }
}

}  // namespace

std::string pack(Model& model) { return write(model); }

Model unpack(std::string_view packed) { return read<Model>(packed); }

}  // namespace buildwhy
