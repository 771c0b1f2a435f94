# Installs the header, the libraries, and the files by which CMake and pkg-config find them. The
# installed folder can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(libraries hitgrid)
if(HITGRID_SHARED)
  list(APPEND libraries hitgrid_shared)
endif()
if(TARGET hitgrid_levels)
  list(APPEND libraries hitgrid_levels)
  install(FILES include/hitgrid_levels.h TYPE INCLUDE)
endif()
install(TARGETS ${libraries} EXPORT hitgrid INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/hitgrid.h TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hitgrid)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hitgrid)
install(EXPORT hitgrid NAMESPACE hitgrid:: FILE hitgrid-targets.cmake DESTINATION ${package_folder})
configure_file(cmake/hitgrid-config.cmake.in package/hitgrid-config.cmake @ONLY)
write_basic_package_version_file(package/hitgrid-config-version.cmake
  VERSION ${HITGRID_VERSION} COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/hitgrid-config.cmake
  ${PROJECT_BINARY_DIR}/package/hitgrid-config-version.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE includedir_from_libdir)
set(system_libraries "")
if(UNIX)
  string(APPEND system_libraries " -lm")
  if(HITGRID_THREADS)
    string(APPEND system_libraries " -pthread")
  endif()
endif()
configure_file(cmake/hitgrid.pc.in package/hitgrid.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/hitgrid.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
if(TARGET hitgrid_levels)
  configure_file(cmake/hitgrid-levels.pc.in package/hitgrid-levels.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/hitgrid-levels.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
