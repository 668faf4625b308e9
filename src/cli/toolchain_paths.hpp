// Where the tools and headers are that a build in this shell would use. Paths are absolute.
#pragma once

#include <string>
#include <vector>

namespace buildwhy {

// Every nvcc once. The first is the one that a build would most likely take.
std::vector<std::string> find_nvccs();

// Whether the toolkit's headers lie beside it.
bool is_in_toolkit(const std::string& nvcc);

// The nvcc in the toolkit's own folder, where `nvcc` is only a script that starts it. `plan` is what its `--dryrun`
// prints.
std::string nvcc_behind(const std::string& nvcc, const std::string& plan);

// With any launcher and flags that its variable holds. With `for_nvcc`, nvcc's own variables count too.
std::vector<std::string> host_compiler_command(bool for_nvcc);

// The first of `names` that is on PATH, in PATH's order; else the first name, which will then not be found.
std::string find_program(const std::vector<std::string>& names);

// The version in the first cuDNN header that is found, such as `9.1.0`; empty if there is none.
std::string find_cudnn_version(const std::vector<std::string>& nvccs);

}  // namespace buildwhy
