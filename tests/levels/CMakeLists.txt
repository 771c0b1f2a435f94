file(GLOB programs CONFIGURE_DEPENDS test_*.c)
add_library(test_level_files STATIC files.c)
target_link_libraries(test_level_files PUBLIC test_support hitgrid::levels)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_level_files)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# For against_tiled.py, which make/levels.mk runs.
add_executable(level_probe probe.c)
target_link_libraries(level_probe PRIVATE hitgrid::levels)
