add_executable(test_reader test_reader.c)
target_link_libraries(test_reader PRIVATE test_support hitgrid_reader)
add_test(NAME test_reader COMMAND test_reader)

# Each function test_* in a script test_*.sh is one test, which run.sh calls.
file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script ${scripts})
  file(STRINGS ${script} definitions REGEX "^test_")
  foreach(definition ${definitions})
    string(REGEX REPLACE "^test_([a-z0-9_]+).*" "\\1" name "${definition}")
    add_test(NAME cli_${name}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:hitgrid_cli> ${script} test_${name})
    set_tests_properties(cli_${name} PROPERTIES SKIP_RETURN_CODE 77
      ENVIRONMENT "HITGRID_VERSION=${PROJECT_VERSION}")
  endforeach()
endforeach()
