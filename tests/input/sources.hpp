// Inputs that tests make for themselves.
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "input/byte_source.hpp"

namespace buildwhy {

class StringSource final : public ByteSource {
 public:
  explicit StringSource(std::string bytes, std::size_t chunk = kBlockBytes, std::string fault_at_end = {})
      : bytes_(std::move(bytes)), chunk_(chunk), fault_(std::move(fault_at_end)) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t size = bytes_.copy(buffer.data(), std::min(chunk_, buffer.size()), position_);
    position_ += size;
    if (size == 0 && !fault_.empty()) throw InputError(fault_);
    return size;
  }

 private:
  std::string bytes_;
  std::size_t chunk_;
  std::string fault_;
  std::size_t position_ = 0;
};

inline std::string numbered_lines(std::size_t count) {
  std::string text;
  for (std::size_t i = 1; i <= count; ++i) text += "compiling file " + std::to_string(i) + "\n";
  return text;
}

inline std::string random_bytes(std::size_t count) {
  std::mt19937 random(1);
  std::string bytes;
  while (bytes.size() < count) bytes += static_cast<char>(random());
  return bytes;
}

using Members = std::vector<std::pair<std::string, std::string>>;

// `format` and `filter` are libarchive's names.
inline std::string pack(const Members& members, const char* format, const char* filter = nullptr) {
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (filter != nullptr) archive_write_add_filter_by_name(writer, filter);
  archive_write_set_bytes_in_last_block(writer, 1);
  std::string bytes;
  const auto append = [](archive*, void* target, const void* block, std::size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &bytes, nullptr, append, nullptr);
  for (const auto& [name, content] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(content.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

inline std::string compressed(const std::string& text, const char* filter) {
  return pack({{"log", text}}, "raw", filter);
}

// A test with an empty folder of its own.
class FolderTest : public testing::Test {
 protected:
  FolderTest() { std::filesystem::create_directories(folder_); }
  ~FolderTest() override { std::filesystem::remove_all(folder_); }

  const std::filesystem::path folder_ =
      std::filesystem::path(testing::TempDir()) / ("buildwhy-test-" + std::to_string(std::random_device()()));
};

}  // namespace buildwhy
