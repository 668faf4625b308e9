#include "input/text_decoder.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace buildwhy {
namespace {

constexpr std::size_t kMarkBytes = 2;

}  // namespace

class TextDecoder::Converter {
 public:
  explicit Converter(const char* encoding) : from_(open(encoding)), to_(open("UTF-8")) {}

  void convert(std::string_view bytes, bool last, const std::function<void(std::string_view)>& output) {
    const char* source = bytes.data();
    const char* const end = source + bytes.size();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
      status = U_ZERO_ERROR;
      char* target = text_.data();
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, text_.data() + text_.size(), &source, end,
                     pivot_.data(), &pivot_source_, &pivot_target_, pivot_.data() + pivot_.size(), 0,
                     static_cast<UBool>(last), &status);
      output({text_.data(), target});
    }
  }

 private:
  static UConverter* open(const char* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter* converter = ucnv_open(encoding, &status);
    if (converter == nullptr) throw std::runtime_error(std::string("cannot decode ") + encoding);
    return converter;
  }

  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 8192> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
  std::array<char, 65536> text_{};
};

TextDecoder::TextDecoder(std::function<void(std::string_view)> output) : output_(std::move(output)) {}
TextDecoder::~TextDecoder() = default;

void TextDecoder::feed(std::string_view bytes) {
  if (!started_) {
    const std::size_t taken = std::min(bytes.size(), kMarkBytes - head_.size());
    head_.append(bytes.substr(0, taken));
    bytes.remove_prefix(taken);
    if (head_.size() < kMarkBytes) return;
    start();
  }
  if (!bytes.empty()) pass(bytes, false);
}

void TextDecoder::finish() {
  if (!started_) start();
  pass("", true);
}

void TextDecoder::start() {
  started_ = true;
  UErrorCode status = U_ZERO_ERROR;
  // Two bytes can only be the mark of UTF-16. UTF-8's is left to the line cleaner, which also meets it mid-file.
  if (const char* encoding =
          ucnv_detectUnicodeSignature(head_.data(), static_cast<std::int32_t>(head_.size()), nullptr, &status)) {
    converter_ = std::make_unique<Converter>(encoding);
  } else {
    output_(head_);
  }
}

void TextDecoder::pass(std::string_view bytes, bool last) {
  if (converter_) {
    converter_->convert(bytes, last, output_);
  } else {
    output_(bytes);
  }
}

}  // namespace buildwhy
