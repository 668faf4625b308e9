# Gives buildwhy::buildwhy. It is a static library, so whoever links it links what it uses.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(tomlplusplus)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(buildwhy_re2 QUIET IMPORTED_TARGET re2)
pkg_check_modules(buildwhy_icu QUIET IMPORTED_TARGET icu-uc)
pkg_check_modules(buildwhy_xxhash QUIET IMPORTED_TARGET libxxhash)

if(buildwhy_re2_FOUND AND buildwhy_icu_FOUND AND buildwhy_xxhash_FOUND)
  include("${CMAKE_CURRENT_LIST_DIR}/buildwhyTargets.cmake")
else()
  set(buildwhy_FOUND FALSE)
  set(buildwhy_NOT_FOUND_MESSAGE "buildwhy needs the pkg-config modules re2, icu-uc and libxxhash")
endif()
