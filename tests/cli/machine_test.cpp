#include "cli/machine.hpp"

#include <fstream>

#include "tests/input/sources.hpp"

namespace buildwhy {
namespace {

class MemoryLimit : public FolderTest {
 protected:
  void write(const std::string& path, const std::string& text) {
    std::filesystem::create_directories((folder_ / path).parent_path());
    std::ofstream(folder_ / path) << text;
  }
};

TEST_F(MemoryLimit, IsTheTightestOfTheGroupAndItsParents) {
  write("proc/self/cgroup", "0::/slurm/job/step\n");
  write("sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/slurm/job/memory.max", "1000\n");
  write("sys/fs/cgroup/slurm/memory.max", "2000\n");
  EXPECT_EQ(usable_memory_bytes(folder_), 1000U);
}

TEST_F(MemoryLimit, IsFoundAtTheTopInAContainerWithOldCgroups) {
  write("proc/self/cgroup", "5:cpu,cpuacct:/docker/1\n4:memory:/docker/1\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  EXPECT_EQ(usable_memory_bytes(folder_), 3000U);
}

}  // namespace
}  // namespace buildwhy
