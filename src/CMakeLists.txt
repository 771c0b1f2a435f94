include(GNUInstallDirs)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(hitgrid_objects OBJECT ${sources})
target_include_directories(hitgrid_objects PRIVATE . ../include)
set_target_properties(hitgrid_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

add_library(hitgrid STATIC $<TARGET_OBJECTS:hitgrid_objects>)
add_library(hitgrid_shared SHARED $<TARGET_OBJECTS:hitgrid_objects>)
add_library(hitgrid::hitgrid ALIAS hitgrid)
set_target_properties(hitgrid_shared PROPERTIES OUTPUT_NAME hitgrid VERSION ${PROJECT_VERSION} SOVERSION 0)

if(HITGRID_THREADS)
  find_package(Threads REQUIRED)
else()
  target_compile_definitions(hitgrid_objects PRIVATE HG_NO_THREADS)
endif()

foreach(library hitgrid hitgrid_shared)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(HITGRID_THREADS)
    target_link_libraries(${library} PRIVATE Threads::Threads)
  endif()
  if(UNIX)
    target_link_libraries(${library} PRIVATE m)
  endif()
endforeach()

install(TARGETS hitgrid hitgrid_shared)
install(FILES ../include/hitgrid.h TYPE INCLUDE)
