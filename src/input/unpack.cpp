#include "input/unpack.hpp"

#include <fmt/core.h>

#include <array>
#include <exception>
#include <vector>

#include "input/archive_source.hpp"
#include "input/content_kind.hpp"
#include "input/gzip_source.hpp"

namespace buildwhy {
namespace {

// Reads the first bytes of a source to identify it, then gives them out again.
class IdentifiedSource final : public ByteSource {
 public:
  explicit IdentifiedSource(ByteSource& source) : source_(source) {
    try {
      while (!is_enough_to_identify(unread_)) {
        const std::size_t size = source_.read(std::span(head_).subspan(unread_.size()));
        if (size == 0) break;
        unread_ = {head_.data(), unread_.size() + size};
      }
    } catch (const InputError&) {
      if (unread_.empty()) throw;
      fault_ = std::current_exception();
    }
    content_ = identify(unread_);
  }

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] bool is_cheap() const override { return source_.is_cheap(); }

  std::size_t read(std::span<char> buffer) override {
    if (unread_.empty()) {
      if (fault_) std::rethrow_exception(fault_);
      return source_.read(buffer);
    }
    const std::size_t size = unread_.copy(buffer.data(), buffer.size());
    unread_.remove_prefix(size);
    return size;
  }

 private:
  ByteSource& source_;
  std::array<char, kHeadBytes> head_;
  std::string_view unread_;
  Content content_;
  std::exception_ptr fault_;
};

class CountedSource final : public ByteSource {
 public:
  CountedSource(ByteSource& source, std::function<void(std::size_t)> count)
      : source_(source), count_(std::move(count)) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t size = source_.read(buffer);
    count_(size);
    return size;
  }

 private:
  ByteSource& source_;
  std::function<void(std::size_t)> count_;
};

class Unpacker {
 public:
  Unpacker(const std::string& input_name, const LogVisitor& visitor, const UnpackLimits& limits)
      : input_name_(input_name), visitor_(visitor), limits_(limits), bytes_by_layer_(limits.layers) {}

  void visit(ByteSource& bytes, const std::string& name, std::size_t layer) {
    IdentifiedSource source(bytes);
    const Content content = source.content();
    if (content.kind == ContentKind::text) {
      found_log_ = true;
      visitor_.on_log(name, source);
      return;
    }
    if (content.kind == ContentKind::binary)
      throw BinaryError(fmt::format("{} is {}, not a log", name, content.description));
    if (layer == limits_.layers) refuse(fmt::format("{} nested archives", limits_.layers));

    if (content.kind == ContentKind::gzip) {
      GzipSource gzip(source, name);
      CountedSource inner = counted(gzip, layer);
      visit(inner, name, layer + 1);
      return;
    }
    ArchiveSource archive(source, content.kind, name);
    CountedSource inner = counted(archive, layer);
    if (content.kind == ContentKind::zip || content.kind == ContentKind::tar) {
      while (const auto member = archive.next_member()) visit_member(archive, inner, *member, layer);
    } else {
      archive.next_member();
      visit(inner, name, layer + 1);
    }
    drain(source);  // The checksum of a .tar.gz comes after the tar's end.
  }

  [[nodiscard]] bool found_log() const { return found_log_; }

 private:
  void visit_member(ArchiveSource& archive, ByteSource& bytes, const ArchiveMember& member, std::size_t layer) {
    if (++members_ > limits_.members) refuse(fmt::format("{} archive members", limits_.members));
    if (!member.is_file) return;
    check_size(bytes_by_layer_[layer] + member.declared_size);
    try {
      try {
        visit(bytes, member.name, layer + 1);
      } catch (const BinaryError& error) {
        visitor_.on_binary_member(error);
      }
    } catch (const LimitError&) {
      throw;
    } catch (const InputError& error) {
      if (archive.is_broken()) throw;
      visitor_.on_damaged_member(error);
    }
    drain(bytes);  // libarchive would skip the rest too, but uncounted.
  }

  // Each layer is counted apart, so that the bytes of a .tar.gz count once.
  CountedSource counted(ByteSource& source, std::size_t layer) {
    return {source, [this, layer](std::size_t size) { check_size(bytes_by_layer_[layer] += size); }};
  }

  void check_size(std::uint64_t bytes) const {
    if (bytes <= limits_.bytes) return;
    refuse(fmt::format("{:g} GiB decompressed", static_cast<double>(limits_.bytes) / (1 << 30)));
  }

  [[noreturn]] void refuse(const std::string& limit) const {
    throw LimitError(fmt::format("{} is past the limit of {}", input_name_, limit));
  }

  const std::string& input_name_;
  const LogVisitor& visitor_;
  const UnpackLimits& limits_;
  std::vector<std::uint64_t> bytes_by_layer_;
  std::size_t members_ = 0;
  bool found_log_ = false;
};

}  // namespace

void unpack(ByteSource& input, const std::string& name, const LogVisitor& visitor, const UnpackLimits& limits) {
  Unpacker unpacker(name, visitor, limits);
  unpacker.visit(input, name, 0);
  if (!unpacker.found_log()) throw InputError(name + " holds no log");
}

}  // namespace buildwhy
