// Maps a path as a log spells it (in a container, a build folder, pip's temporary copy, on Windows) to a project's
// file.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/render.hpp"

namespace buildwhy {

// Every file of the project, from its root, with `/`.
using FileLister = std::function<std::vector<std::string>()>;

// A resolver for `RenderOptions`. `root` is the project's absolute path on this machine. `list_files` is called at most
// once, when the first path is asked for. A path that fits two files equally, or lies in a system's or package's
// folder, gives nothing. Not safe to share between threads.
PathResolver make_path_resolver(std::string_view root, FileLister list_files);

// Whether the path lies in a system's, a toolkit's or an installed package's folder.
bool is_third_party_path(std::string_view path);

}  // namespace buildwhy
