#include "report/path_mapper.hpp"

#include <gtest/gtest.h>

namespace buildwhy {
namespace {

PathResolver resolver() {
  return make_path_resolver("/ci/my-app", [] {
    return std::vector<std::string>{"CMakeLists.txt", "setup.py",     "config.h",       "src/main.cpp",
                                    "src/util.h",     "tests/util.h", "include/zlib.h", "lib/CMakeLists.txt",
                                    "a/ops/sum.cu",   "b/ops/sum.cu", "gpu/csrc/k.cu",  "examples/src/main.cpp"};
  });
}

TEST(PathMapper, FindsTheProjectsFile) {
  for (const auto& [logged, file] : std::vector<std::pair<std::string, std::string>>{
           {"/ci/my-app/src/util.h", "src/util.h"},
           {"/ci/my-app/build/../tests/util.h", "tests/util.h"},
           {"./src/main.cpp", "src/main.cpp"},
           {"../../src/util.h", "src/util.h"},
           {"k.cu", "gpu/csrc/k.cu"},
           {"CMakeLists.txt", "CMakeLists.txt"},
           {"/__w/my-app/my-app/CMakeLists.txt", "CMakeLists.txt"},
           {"/usr/src/app/src/main.cpp", "src/main.cpp"},
           {"/work/examples/src/main.cpp", "examples/src/main.cpp"},
           {"/app/csrc/k.cu", "gpu/csrc/k.cu"},
           {"/app/setup.py", "setup.py"},
           {R"(D:\a\my-app\my-app\SRC\Util.h)", "src/util.h"},
           {"/tmp/pip-req-build-x1y2/setup.py", "setup.py"},
           {"/tmp/pip-install-x1y2/my_app_0123456789abcdef0123456789abcdef/setup.py", "setup.py"},
           {"/tmp/pip-install-x1y2/renamed_0123/gpu/csrc/k.cu", "gpu/csrc/k.cu"},
       }) {
    EXPECT_EQ(resolver()(logged), file) << logged;
  }
}

TEST(PathMapper, GivesNoFileRatherThanAWrongOne) {
  for (const char* logged :
       {"", "..", "util.h", "ops/sum.cu", "src/Main.cpp", "/usr/include/zlib.h", "/usr/local/include/zlib.h",
        "/ci/my-app/build/config.h", "/b/c/build/config.h", "other/config.h", "/x/build/_deps/dep-src/src/util.h",
        "/x/third_party/dep/src/util.h", "/x/venv/lib/python3.11/site-packages/dep/include/zlib.h",
        "/x/dep/CMakeLists.txt", "/tmp/pip-install-x1y2/dep_0123/setup.py", "/x/dep/csrc/k.cu",
        R"(C:\Program Files\Dep\include\zlib.h)"}) {
    EXPECT_EQ(resolver()(logged), std::nullopt) << logged;
  }
}

TEST(PathMapper, ListsTheFilesOnceAndOnlyWhenNeeded) {
  int calls = 0;
  const PathResolver resolve = make_path_resolver("/r", [&] { return ++calls, std::vector<std::string>{"a.c"}; });
  EXPECT_EQ(calls, 0);
  EXPECT_EQ(resolve("a.c"), "a.c");
  EXPECT_EQ(resolve("b.c"), std::nullopt);
  EXPECT_EQ(calls, 1);
}

}  // namespace
}  // namespace buildwhy
