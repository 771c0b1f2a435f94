# On Windows, the command has only its half for levels.
find_path(LIBCSV_INCLUDE_DIR csv.h)
find_library(LIBCSV_LIBRARY csv)
if(NOT (UNIX AND LIBCSV_INCLUDE_DIR AND LIBCSV_LIBRARY) AND NOT (MINGW AND TARGET hitgrid_levels))
  string(CONCAT needs "it needs a POSIX system and libcsv (Debian's libcsv-dev), "
    "or MinGW and the reader of levels")
  if(NOT HITGRID_CLI STREQUAL "AUTO")
    message(FATAL_ERROR "The hitgrid command cannot be built: ${needs}")
  endif()
  message(STATUS "The hitgrid command is left out: ${needs}")
  return()
endif()

add_executable(hitgrid_cli main.c options.c)
target_link_libraries(hitgrid_cli PRIVATE hitgrid hitgrid_programs m)
set_target_properties(hitgrid_cli PROPERTIES OUTPUT_NAME hitgrid RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS hitgrid_cli)

if(TARGET hitgrid_levels)
  target_sources(hitgrid_cli PRIVATE level/bake.c level/info.c level/picture.c level/trace.c)
  target_include_directories(hitgrid_cli SYSTEM PRIVATE ${HITGRID_CJSON_INCLUDE_DIR})
endif()

if(MINGW)
  enable_language(RC)
  target_sources(hitgrid_cli PRIVATE reader/number.c windows/hitgrid.rc)
  return()
endif()

# CSV text in, boxes out. Its entry point is box_table_parse.
file(GLOB reader_sources CONFIGURE_DEPENDS reader/*.c)
add_library(hitgrid_reader STATIC ${reader_sources})
target_include_directories(hitgrid_reader PUBLIC . ../include PRIVATE ${LIBCSV_INCLUDE_DIR})
target_link_libraries(hitgrid_reader PRIVATE ${LIBCSV_LIBRARY} m)

target_sources(hitgrid_cli PRIVATE
  compare.c draw.c input.c pairs.c scenes.c search.c swarm.c tables.c trial.c)
target_compile_definitions(hitgrid_cli PRIVATE WITH_TABLES)
target_link_libraries(hitgrid_cli PRIVATE hitgrid_reader)
