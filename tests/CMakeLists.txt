# One GoogleTest program for each folder, which mirrors a folder of src/.
foreach(folder input lines tokenize rules diagnose report cli)
  buildwhy_glob(sources tests/${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${folder}_tests PRIVATE BUILDWHY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(${folder}_tests PRIVATE -O0)
    target_link_libraries(${folder}_tests PRIVATE buildwhy_commands GTest::gtest_main GTest::gmock)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
  endif()
endforeach()

# tests/program/ runs the built program as users do.
buildwhy_glob(scripts tests/program/test_*.py)
if(NOT BUILDWHY_STATIC)
  # The packages hold the static program.
  list(FILTER scripts EXCLUDE REGEX "/test_packages\\.py$")
endif()
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${BUILDWHY_PYTEST} -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "BUILDWHY=$<TARGET_FILE:buildwhy_program>")
endforeach()
