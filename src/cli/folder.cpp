#include "cli/folder.hpp"

#include <algorithm>

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

void add_files(const fs::path& folder, const ListOptions& options, FolderListing& listing) {
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (listing.files.size() == options.max_files) return;
      std::error_code broken_link;
      if (entry.is_regular_file(broken_link)) {
        listing.files.push_back(entry.path());
      } else if (entry.is_directory(broken_link) && !entry.is_symlink() &&
                 !entry.path().filename().string().starts_with('.') && !(options.skip && options.skip(entry.path()))) {
        add_files(entry.path(), options, listing);
      }
    }
  } catch (const fs::filesystem_error& error) {
    listing.unreadable_folders.emplace_back(error.what(), folder, error.code());
  }
}

}  // namespace

FolderListing list_folder(const fs::path& folder, const ListOptions& options) {
  FolderListing listing;
  add_files(folder, options, listing);
  std::ranges::sort(listing.files);
  return listing;
}

}  // namespace buildwhy
