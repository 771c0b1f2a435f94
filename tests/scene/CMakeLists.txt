add_executable(scripted_scene scripted_scene.c)
target_link_libraries(scripted_scene PRIVATE hitgrid)
add_test(NAME same_bits
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_bits.sh 1 $<TARGET_FILE:scripted_scene>)
