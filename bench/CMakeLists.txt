# The programs that scripts/bench sets beside buildwhy.

add_executable(bench_library library.cpp)
target_link_libraries(bench_library PRIVATE buildwhy)

# The program with ten times the rules. Its own `packed_rules` is found before the library's.
add_custom_command(
  OUTPUT more_rules.toml
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/more_rules.py ${PROJECT_SOURCE_DIR}/rules more_rules.toml
  DEPENDS more_rules.py
  VERBATIM)
add_custom_command(
  OUTPUT tenfold_rules.cpp
  COMMAND pack_rules tenfold_rules.cpp ${PROJECT_SOURCE_DIR} ${rule_files} ${CMAKE_CURRENT_BINARY_DIR}/more_rules.toml
  DEPENDS pack_rules ${rule_files} more_rules.toml
  VERBATIM)
get_target_property(program_sources buildwhy_program SOURCES)
list(TRANSFORM program_sources PREPEND ${PROJECT_SOURCE_DIR}/)
add_executable(bench_tenfold ${program_sources} tenfold_rules.cpp)
target_link_libraries(bench_tenfold PRIVATE buildwhy_commands)
target_link_options(bench_tenfold PRIVATE $<TARGET_PROPERTY:buildwhy_program,LINK_OPTIONS>)
