#include "input/archive_source.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <utility>

namespace buildwhy {
namespace {

// Only what `identify` saw is enabled: libarchive's own guesses take some logs for archives.
int enable(archive* reader, ContentKind kind) {
  if (kind == ContentKind::zip) return archive_read_support_format_zip_streamable(reader);
  if (kind == ContentKind::tar) return archive_read_support_format_tar(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  if (kind == ContentKind::xz) return archive_read_support_filter_xz(reader);
  if (kind == ContentKind::zstd) return archive_read_support_filter_zstd(reader);
  return archive_read_support_filter_bzip2(reader);
}

// libarchive converts names to the thread's locale, and drops those that do not fit it.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

}  // namespace

ArchiveSource::ArchiveSource(ByteSource& packed, ContentKind kind, std::string name)
    : packed_(packed),
      name_(std::move(name)),
      has_names_(kind == ContentKind::zip || kind == ContentKind::tar),
      input_(std::make_unique_for_overwrite<char[]>(kBlockBytes)),
      archive_(archive_read_new(), archive_read_free) {
  if (enable(archive_.get(), kind) != ARCHIVE_OK) {
    throw InputError("cannot read " + name_ + ": this system's libarchive lacks its compression");
  }
  const auto supply = [](archive*, void* context, const void** block) -> la_ssize_t {
    auto& self = *static_cast<ArchiveSource*>(context);
    try {
      *block = self.input_.get();
      return static_cast<la_ssize_t>(self.packed_.read({self.input_.get(), kBlockBytes}));
    } catch (...) {
      self.input_fault_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail(ARCHIVE_FATAL, name_);
}

std::optional<ArchiveMember> ArchiveSource::next_member() {
  const Utf8Locale locale;
  archive_entry* entry = nullptr;
  const int result = archive_read_next_header(archive_.get(), &entry);
  if (input_fault_ || (result != ARCHIVE_OK && result != ARCHIVE_WARN && result != ARCHIVE_EOF)) {
    fail(ARCHIVE_FATAL, name_);
  }
  pending_ = {};
  last_result_ = result == ARCHIVE_EOF ? ARCHIVE_EOF : ARCHIVE_OK;
  if (result == ARCHIVE_EOF) return std::nullopt;

  ++member_count_;
  const char* path = archive_entry_pathname(entry);
  std::string inner = path != nullptr ? path : "member-" + std::to_string(member_count_);
  if (inner.starts_with("./")) inner.erase(0, 2);
  member_name_ = has_names_ ? name_ + "/" + inner : name_;
  return ArchiveMember{.name = member_name_,
                       .declared_size = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0)),
                       .is_file = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry)};
}

std::size_t ArchiveSource::read(std::span<char> buffer) {
  while (pending_.empty() && last_result_ == ARCHIVE_OK) {
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    last_result_ = archive_read_data_block(archive_.get(), &block, &size, &offset);
    // The warning of a wrong checksum comes with the member's last block.
    if (last_result_ == ARCHIVE_OK || last_result_ == ARCHIVE_WARN) pending_ = {static_cast<const char*>(block), size};
  }
  if (pending_.empty() && last_result_ != ARCHIVE_EOF) fail(std::exchange(last_result_, ARCHIVE_EOF), member_name_);
  const std::size_t size = pending_.copy(buffer.data(), buffer.size());
  pending_.remove_prefix(size);
  return size;
}

void ArchiveSource::fail(int result, const std::string& name) {
  broken_ = result == ARCHIVE_FATAL || input_fault_;
  if (input_fault_) std::rethrow_exception(input_fault_);
  const char* reason = archive_error_string(archive_.get());
  std::string message = name + " is cut off or damaged" + (reason != nullptr ? std::string(": ") + reason : "");
  if (message.ends_with('\n')) message.pop_back();
  throw InputError(message);
}

}  // namespace buildwhy
