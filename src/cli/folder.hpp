// Lists the files under a folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace buildwhy {

struct ListOptions {
  std::function<bool(const std::filesystem::path& subfolder)> skip;
  std::size_t max_files = std::numeric_limits<std::size_t>::max();
};

struct FolderListing {
  std::vector<std::string> files;  // Regular files, sorted; each starts with the folder's path.
  std::vector<std::filesystem::filesystem_error> unreadable_folders;
};

// Hidden subfolders and links to folders are left out.
FolderListing list_folder(const std::filesystem::path& folder, const ListOptions& options = {});

}  // namespace buildwhy
