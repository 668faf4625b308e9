# Finds every library, and names the packages to install for those that are missing.

set(buildwhy_missing "")

macro(buildwhy_find_cmake name package)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND buildwhy_missing ${package})
  endif()
endmacro()

# Makes PkgConfig::buildwhy_NAME. The prefix keeps its cache variables apart from those of a parent project.
macro(buildwhy_find_pkgconfig name module package)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(buildwhy_${name} QUIET IMPORTED_TARGET ${module})
  endif()
  if(NOT buildwhy_${name}_FOUND)
    list(APPEND buildwhy_missing ${package})
  endif()
endmacro()

find_package(Threads REQUIRED)
buildwhy_find_cmake(PkgConfig pkg-config)
buildwhy_find_cmake(fmt libfmt-dev)
buildwhy_find_cmake(nlohmann_json nlohmann-json3-dev)
buildwhy_find_cmake(tomlplusplus libtomlplusplus-dev)
buildwhy_find_pkgconfig(re2 re2 libre2-dev)
buildwhy_find_pkgconfig(icu icu-uc libicu-dev)
buildwhy_find_pkgconfig(xxhash libxxhash libxxhash-dev)
if(BUILDWHY_PROGRAM)
  buildwhy_find_cmake(CLI11 libcli11-dev)
  buildwhy_find_cmake(spdlog libspdlog-dev)
  buildwhy_find_pkgconfig(archive libarchive libarchive-dev)
  buildwhy_find_pkgconfig(zlib zlib zlib1g-dev)
endif()
if(BUILDWHY_TESTS)
  buildwhy_find_cmake(GTest libgtest-dev)
  # Debian's pytest-3 names its own Python, whichever one is first on PATH.
  find_program(BUILDWHY_PYTEST NAMES pytest-3 pytest)
  if(NOT BUILDWHY_PYTEST)
    list(APPEND buildwhy_missing python3-pytest)
  endif()
endif()

if(buildwhy_missing)
  list(JOIN buildwhy_missing " " buildwhy_missing)
  message(FATAL_ERROR "Some packages are missing. On Debian or Ubuntu:\n  sudo apt-get install ${buildwhy_missing}\n"
                      "docs/install.md shows how to get them without root.")
endif()
