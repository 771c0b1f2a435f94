# Each .c file here is a whole program.
set(CMAKE_C_STANDARD 99)
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE hitgrid::hitgrid $<$<BOOL:${UNIX}>:m>)
endforeach()

find_package(Python3 COMPONENTS Interpreter)
find_program(HITGRID_CXX NAMES $ENV{CXX} c++ g++ clang++ DOC "For checking the examples as C++")
if(NOT Python3_FOUND OR NOT HITGRID_CXX OR MSVC OR CMAKE_CROSSCOMPILING)
  message(STATUS "The examples' tests are left out: they need Python and a native C++ compiler")
  return()
endif()

get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_options)
set(link_flags "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS} ${link_options}")

# One test for each example, and one for each page whose code must work.
set(pages README.md docs/tutorial.md docs/recipes.md docs/levels.md)
list(TRANSFORM pages PREPEND ${PROJECT_SOURCE_DIR}/)
foreach(file ${examples} ${pages})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME example_${name}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${file}
      --cc ${CMAKE_C_COMPILER} --cxx ${HITGRID_CXX} --library $<TARGET_FILE:hitgrid>
      "--link-flags=${link_flags}")
  set_tests_properties(example_${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(TARGET hitgrid_levels)
  get_target_property(parsers hitgrid_levels LINK_LIBRARIES)
  list(REMOVE_ITEM parsers hitgrid)
  list(JOIN parsers " " parsers)
  add_test(NAME example_levels_walk
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check.py
      ${CMAKE_CURRENT_SOURCE_DIR}/levels/walk.c --cc ${CMAKE_C_COMPILER} --cxx ${HITGRID_CXX}
      --library $<TARGET_FILE:hitgrid_levels>
      "--link-flags='$<TARGET_FILE:hitgrid>' ${parsers} -lm ${link_flags}")
endif()
