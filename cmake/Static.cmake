# Defines BUILDWHY_STATIC. A static program starts several times sooner and runs on any Linux, so a release build makes
# one where the static libraries are installed.

include(CheckCXXSourceCompiles)

set(static_modules re2 icu xxhash archive zlib)

set(static_default OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT DEFINED BUILDWHY_STATIC)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
  foreach(module ${static_modules})
    list(APPEND CMAKE_REQUIRED_INCLUDES ${buildwhy_${module}_INCLUDE_DIRS})
    list(APPEND CMAKE_REQUIRED_LIBRARIES ${buildwhy_${module}_STATIC_LDFLAGS})
  endforeach()
  # It calls the libraries whose headers fit only their own version.
  check_cxx_source_compiles([[
    #include <re2/re2.h>
    #include <unicode/uchar.h>
    int main() { return RE2::FullMatch("a", "a") + u_charType('a'); }]] BUILDWHY_HAVE_STATIC_LIBRARIES)
  if(BUILDWHY_HAVE_STATIC_LIBRARIES)
    set(static_default ON)
  endif()
endif()
option(BUILDWHY_STATIC "Link the program statically" ${static_default})

if(BUILDWHY_STATIC)
  foreach(module ${static_modules})
    set_property(TARGET PkgConfig::buildwhy_${module} PROPERTY INTERFACE_LINK_LIBRARIES
                                                               ${buildwhy_${module}_STATIC_LDFLAGS})
  endforeach()

  # Debian has no static archive of these three, but they work as headers alone.
  function(buildwhy_headers_only variable definition)
    add_library(${variable}_headers INTERFACE IMPORTED)
    target_include_directories(${variable}_headers INTERFACE $<TARGET_PROPERTY:${${variable}},INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(${variable}_headers INTERFACE ${definition})
    set(${variable} $<BUILD_INTERFACE:${variable}_headers> PARENT_SCOPE)
  endfunction()
  buildwhy_headers_only(buildwhy_fmt FMT_HEADER_ONLY=1)
  buildwhy_headers_only(buildwhy_spdlog SPDLOG_FMT_EXTERNAL)
  buildwhy_headers_only(buildwhy_toml TOML_HEADER_ONLY=1)
endif()
