# Two components: `program`, which is what the packages hold, and `library`.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(BUILDWHY_PROGRAM)
  add_custom_command(
    OUTPUT buildwhy.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:buildwhy_program> -DVERSION=${PROJECT_VERSION} -DOUTPUT=buildwhy.1
            -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake
    DEPENDS buildwhy_program cmake/ManPage.cmake
    VERBATIM)
  add_custom_target(buildwhy_man_page ALL DEPENDS buildwhy.1)

  install(TARGETS buildwhy_program COMPONENT program)
  install(FILES ${PROJECT_BINARY_DIR}/buildwhy.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
  install(FILES schema/report.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/buildwhy COMPONENT program)
  install(FILES CHANGELOG.md LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/buildwhy)
write_basic_package_version_file(buildwhyConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS buildwhy EXPORT buildwhyTargets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/buildwhy TYPE INCLUDE COMPONENT library)
install(EXPORT buildwhyTargets NAMESPACE buildwhy:: DESTINATION ${config_folder} COMPONENT library)
install(FILES cmake/buildwhyConfig.cmake ${PROJECT_BINARY_DIR}/buildwhyConfigVersion.cmake DESTINATION ${config_folder}
        COMPONENT library)
