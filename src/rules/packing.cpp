#include "rules/packing.hpp"

#include <type_traits>

namespace buildwhy {
namespace {

// Numbers, among them the sizes of texts and lists, take seven bits a byte. The texts come after all of them, so that
// reading touches only those that are used.
class Writer {
 public:
  void number(std::size_t& value) {
    std::size_t rest = value;
    for (; rest >= 0x80; rest >>= 7) numbers += static_cast<char>(rest | 0x80);
    numbers += static_cast<char>(rest);
  }

  void text(Text& value, std::size_t /*size*/) { texts += value; }

  std::string numbers;
  std::string texts;
};

class Reader {
 public:
  explicit Reader(const char* bytes) : at_(bytes) {
    std::size_t size = 0;
    number(size);
    texts_ = at_ + size;
  }

  void number(std::size_t& value) {
    value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(*at_++);
      value |= static_cast<std::size_t>(byte & 0x7F) << shift;
      if (byte < 0x80) return;
    }
  }

  void text(Text& value, std::size_t size) {
    value = {texts_, size};
    texts_ += size;
  }

 private:
  const char* at_;
  const char* texts_ = nullptr;
};

template <class Archive, class Value>
void transfer(Archive& archive, Value& value);

template <class Value>
std::string write(Value& value) {
  Writer writer;
  transfer(writer, value);
  Writer head;
  std::size_t size = writer.numbers.size();
  head.number(size);
  return head.numbers + writer.numbers + writer.texts;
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
  deferred = Deferred<Value>(text);
}

template <class Archive, class Value>
void transfer(Archive& archive, Value& value) {
  if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    auto number = static_cast<std::size_t>(value);
    archive.number(number);
    value = static_cast<Value>(number);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto&... field) { (transfer(archive, field), ...); }, value.fields());
  } else if constexpr (requires { std::tuple_size<Value>::value; }) {
    for (auto& item : value) transfer(archive, item);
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

template <class Value>
std::unique_ptr<Value> Deferred<Value>::unpack(std::string_view packed) {
  return std::make_unique<Value>(packed.empty() ? Value() : read<Value>(packed));
}

template class Deferred<Pattern>;
template class Deferred<Rule>;
template class Deferred<RuleTexts>;
template class Deferred<FactRule>;
template class Deferred<Row>;
template class Deferred<std::vector<Deferred<Row>>>;
template class Deferred<std::vector<FixRule>>;
template class Deferred<std::vector<Key>>;
template class Deferred<std::vector<PatternId>>;
template class Deferred<std::vector<Text>>;

std::string pack(Model& model) { return write(model); }

Model unpack(std::string_view packed) { return read<Model>(packed); }

}  // namespace buildwhy
