# libFuzzer targets. scripts/fuzz sets the compiler and its flags.
foreach(target log_fuzzer rules_fuzzer)
  add_executable(${target} ${target}.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE buildwhy nlohmann_json::nlohmann_json)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
