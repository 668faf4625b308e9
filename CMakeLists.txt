cmake_minimum_required(VERSION 3.22)
project(buildwhy VERSION 0.1.0 DESCRIPTION "Says why a build failed, and how to fix it" LANGUAGES CXX)

option(BUILDWHY_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(BUILDWHY_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(BUILDWHY_TESTS "Build the tests" OFF)
option(BUILDWHY_FUZZ "Build the libFuzzer targets" OFF)
option(BUILDWHY_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
# A program built against conda's libraries must still find them once it is installed.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(cmake/Dependencies.cmake)
set(buildwhy_fmt fmt::fmt)
set(buildwhy_spdlog spdlog::spdlog)
set(buildwhy_toml tomlplusplus::tomlplusplus)
if(BUILDWHY_PROGRAM)
  include(cmake/Static.cmake)
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${BUILDWHY_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # At -O3, GCC 12 sees an impossible overlap in `"text" + std::string`.
  add_compile_options($<$<CONFIG:Release>:-Wno-restrict>)
endif()
include_directories(include src)

function(buildwhy_glob variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# The rules are checked and packed at build time, so that the program parses nothing when it starts.
buildwhy_glob(rule_sources src/rules/*.cpp)
buildwhy_glob(rule_files rules/*.toml lab/*/case.toml)
add_library(buildwhy_rules OBJECT ${rule_sources})
target_link_libraries(buildwhy_rules PUBLIC PkgConfig::buildwhy_re2 ${buildwhy_fmt} ${buildwhy_toml})
add_executable(pack_rules tools/pack_rules.cpp)
target_link_libraries(pack_rules PRIVATE buildwhy_rules)
add_custom_command(
  OUTPUT packed_rules.cpp
  COMMAND pack_rules packed_rules.cpp ${PROJECT_SOURCE_DIR} ${rule_files}
  DEPENDS pack_rules ${rule_files}
  COMMENT "Packing the rules"
  VERBATIM)

buildwhy_glob(library_sources src/lines/*.cpp src/tokenize/*.cpp src/diagnose/*.cpp src/report/*.cpp)
add_library(buildwhy STATIC src/input/text_decoder.cpp ${library_sources} $<TARGET_OBJECTS:buildwhy_rules>
                            ${CMAKE_CURRENT_BINARY_DIR}/packed_rules.cpp)
add_library(buildwhy::buildwhy ALIAS buildwhy)
target_include_directories(buildwhy PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(buildwhy PUBLIC cxx_std_20)
target_compile_definitions(buildwhy PRIVATE BUILDWHY_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  buildwhy PRIVATE PkgConfig::buildwhy_re2 PkgConfig::buildwhy_icu PkgConfig::buildwhy_xxhash ${buildwhy_fmt}
                   ${buildwhy_toml} Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(BUILDWHY_PROGRAM)
  # Everything in the program but `main`, so that tests can link it.
  buildwhy_glob(program_sources src/input/*.cpp src/cli/*.cpp)
  list(FILTER program_sources EXCLUDE REGEX "/(text_decoder|main)\\.cpp$")
  add_library(buildwhy_commands STATIC ${program_sources})
  target_compile_definitions(buildwhy_commands PUBLIC BUILDWHY_VERSION="${PROJECT_VERSION}")
  target_link_libraries(
    buildwhy_commands
    PUBLIC buildwhy CLI11::CLI11 ${buildwhy_fmt} ${buildwhy_spdlog} nlohmann_json::nlohmann_json
           PkgConfig::buildwhy_re2 PkgConfig::buildwhy_archive PkgConfig::buildwhy_zlib Threads::Threads)

  add_executable(buildwhy_program src/cli/main.cpp)
  set_target_properties(buildwhy_program PROPERTIES OUTPUT_NAME buildwhy)
  target_link_libraries(buildwhy_program PRIVATE buildwhy_commands)
  if(BUILDWHY_STATIC)
    target_sources(buildwhy_program PRIVATE packaging/icu_stubs.cpp)
    target_link_options(buildwhy_program PRIVATE -static-pie -Wl,--gc-sections,--wrap=dlopen)
  endif()
endif()

if(BUILDWHY_PROGRAM)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
if(BUILDWHY_INSTALL)
  include(cmake/Install.cmake)
endif()
if(BUILDWHY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BUILDWHY_TESTS OR BUILDWHY_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
