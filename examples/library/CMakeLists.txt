cmake_minimum_required(VERSION 3.22)
project(first_cause CXX)

set(BUILDWHY_SOURCE "" CACHE PATH "A checkout of buildwhy, to build in place of the installed package")
if(BUILDWHY_SOURCE)
  include(FetchContent)
  FetchContent_Declare(buildwhy SOURCE_DIR ${BUILDWHY_SOURCE})
  FetchContent_MakeAvailable(buildwhy)
else()
  find_package(buildwhy 0.1 REQUIRED)
endif()

add_executable(first_cause main.cpp)
target_link_libraries(first_cause PRIVATE buildwhy::buildwhy)
