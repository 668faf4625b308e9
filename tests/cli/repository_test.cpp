#include "cli/repository.hpp"

#include <gtest/gtest.h>

namespace buildwhy {
namespace {

TEST(ClonedRepository, IsFoundInEachToolsWords) {
  for (const char* log :
       {"$ git clone --recursive https://github.com/acme/my.lib.git\n", "git clone git@github.com:acme/my.lib\n",
        "  Cloning https://token@github.com/acme/my.lib (to revision main) to /tmp/pip-req\n",
        "Collecting git+https://github.com/acme/my.lib.git@v1\n", "From https://github.com/acme/my.lib\n"}) {
    EXPECT_EQ(cloned_repository(log), "acme/my.lib") << log;
  }
}

TEST(ClonedRepository, IsNeitherALinkNorOneOfSeveral) {
  EXPECT_EQ(cloned_repository("see https://github.com/pypa/pip/issues/1\n"), "");
  EXPECT_EQ(cloned_repository("git clone https://notgithub.com/a/b\n"), "");
  EXPECT_EQ(cloned_repository("git clone https://github.com/a/b\ngit clone https://github.com/c/d\n"), "");
}

}  // namespace
}  // namespace buildwhy
