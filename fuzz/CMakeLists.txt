# Each fuzz_*.c is a libFuzzer program. make/fuzz.mk builds them with clang, and runs them.
file(GLOB programs CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support hitgrid_reader)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
