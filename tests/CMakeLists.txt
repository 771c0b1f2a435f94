find_package(cmocka CONFIG REQUIRED)

# Each test_*.c is one cmocka program, and support/ holds what they share.
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ../src)
target_compile_definitions(test_support PRIVATE _DEFAULT_SOURCE)
target_link_libraries(test_support PUBLIC hitgrid ${CMOCKA_LIBRARIES} m)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
target_compile_definitions(test_save PRIVATE SAVES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/saves")
