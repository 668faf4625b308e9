// Reads zip, tar, xz, zstd and bzip2 with libarchive, as a stream.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/byte_source.hpp"
#include "input/content_kind.hpp"

struct archive;

namespace buildwhy {

struct ArchiveMember {
  std::string name;
  std::uint64_t declared_size = 0;  // 0 if the archive does not say.
  bool is_file = false;
};

// `read` gives the bytes of the member that `next_member` came to. Plain compressed data is an archive of at most one
// member.
class ArchiveSource final : public ByteSource {
 public:
  ArchiveSource(ByteSource& packed, ContentKind kind, std::string name);

  // Returns nullopt at the end. Throws InputError.
  std::optional<ArchiveMember> next_member();

  std::size_t read(std::span<char> buffer) override;

  // After an InputError: whether the members that follow are lost too.
  [[nodiscard]] bool is_broken() const { return broken_; }

 private:
  [[noreturn]] void fail(int result, const std::string& name);

  ByteSource& packed_;
  std::string name_;
  std::string member_name_;
  bool has_names_;
  std::unique_ptr<char[]> input_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::exception_ptr input_fault_;  // Carried around libarchive's C frames.
  std::string_view pending_;
  std::uint64_t member_count_ = 0;
  int last_result_ = 0;  // libarchive's, for the current member.
  bool broken_ = false;
};

}  // namespace buildwhy
