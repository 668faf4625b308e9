#include "input/content_kind.hpp"

#include <algorithm>

namespace buildwhy {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  Content content;
  std::size_t offset = 0;
};

constexpr Content kProgram{ContentKind::binary, "a program or library"};
constexpr Content kImage{ContentKind::binary, "an image"};
constexpr Content kOtherArchive{ContentKind::binary, "an archive of a kind that must be unpacked first"};

constexpr Signature kSignatures[] = {
    {"\x1f\x8b\x08", {ContentKind::gzip}},
    {"\3757zXZ\0"sv, {ContentKind::xz}},
    {"\x28\xb5\x2f\xfd", {ContentKind::zstd}},
    {"\x50\x2a\x4d\x18", {ContentKind::zstd}},  // The skippable frame that pzstd starts with.
    {"1AY&SY", {ContentKind::bzip2}, 4},
    {"\x17rE8P\x90", {ContentKind::bzip2}, 4},  // Of no bytes.
    {"PK\x03\x04", {ContentKind::zip}},
    {"PK\x05\x06", {ContentKind::zip}},
    {"ustar\0"sv, {ContentKind::tar}, 257},
    {"ustar  \0"sv, {ContentKind::tar}, 257},
    {"\177ELF", kProgram},
    {"\xcf\xfa\xed\xfe", kProgram},
    {"\xca\xfe\xba\xbe", kProgram},
    {"MZ\x90\0"sv, kProgram},
    {"MZx\0"sv, kProgram},
    {"\0asm\x01"sv, kProgram},
    {"!<arch>\n", kProgram},
    {"\x89PNG", kImage},
    {"\xff\xd8\xff", kImage},
    {"GIF87a", kImage},
    {"GIF89a", kImage},
    {"WEBPVP8", kImage, 8},
    {"II*\0"sv, kImage},
    {"%PDF-", {ContentKind::binary, "a PDF document"}},
    {"SQLite format 3\0"sv, {ContentKind::binary, "a database"}},
    {"7z\xbc\xaf\x27\x1c", kOtherArchive},
    {"Rar!\x1a\x07", kOtherArchive},
    {"\x04\x22\x4d\x18", kOtherArchive},
};

// A control byte that neither text nor a terminal's codes use.
bool is_stray(char byte) {
  return static_cast<unsigned char>(byte) < 0x20 &&
         "\0\a\b\t\n\v\f\r\x0e\x0f\x1b"sv.find(byte) == std::string_view::npos;
}

// One byte in twelve of random data is stray, and more of most binary formats.
bool looks_binary(std::string_view head) {
  if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff")) return false;
  const auto strays = std::ranges::count_if(head, is_stray);
  return strays >= 8 && strays * 25 > std::ssize(head) - std::ranges::count(head, '\0');
}

}  // namespace

bool is_enough_to_identify(std::string_view head) {
  if (head.size() >= kHeadBytes) return true;
  return head.size() >= 16 && head.ends_with('\n') &&
         std::ranges::none_of(head, [](char byte) { return byte == '\0' || is_stray(byte); });
}

Content identify(std::string_view head) {
  head = head.substr(0, kHeadBytes);
  for (const Signature& signature : kSignatures) {
    if (head.size() > signature.offset && head.substr(signature.offset).starts_with(signature.bytes)) {
      return signature.content;
    }
  }
  return looks_binary(head) ? Content{ContentKind::binary, "a binary file"} : Content{};
}

}  // namespace buildwhy
