// Finds the GitHub repository that a failure belongs to.
#pragma once

#include <string>
#include <string_view>

namespace buildwhy {

// OWNER/NAME, if `log` shows the cloning of just one repository; else empty.
std::string cloned_repository(std::string_view log);

// OWNER/NAME, if the git remotes of `folder` name just one repository; else empty.
std::string remote_repository(const std::string& folder);

}  // namespace buildwhy
