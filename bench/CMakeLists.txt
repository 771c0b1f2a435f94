enable_language(CXX)
find_package(box2d CONFIG REQUIRED)
find_package(Bullet MODULE REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(bench_base STATIC race.cpp scene.cpp with_hitgrid.cpp ../tests/support/layouts.c
  ../tests/support/random.c)
target_include_directories(bench_base PUBLIC ../tests)
target_link_libraries(bench_base PUBLIC hitgrid)

file(GLOB games CONFIGURE_DEPENDS games/*.cpp)
add_library(bench_games STATIC ${games})
target_link_libraries(bench_games PUBLIC bench_base)
# Without this, each square root of the hand-written sides carries a branch to set errno.
target_compile_options(bench_games PRIVATE -fno-math-errno)

file(GLOB sources CONFIGURE_DEPENDS suite_*.cpp with_*.cpp)
list(FILTER sources EXCLUDE REGEX "/with_hitgrid\\.cpp$")
add_executable(hitgrid-bench main.cpp table.cpp ${sources})
target_include_directories(hitgrid-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(hitgrid-bench PRIVATE bench_games box2d::box2d ${CHIPMUNK_LIBRARY}
  ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

add_executable(test_race tests/test_race.cpp)
target_link_libraries(test_race PRIVATE bench_base)
add_executable(test_games tests/test_games.cpp)
target_link_libraries(test_games PRIVATE bench_games)

# Box2D 2.4.1 calls itself 2.4.0 at run time.
set_source_files_properties(with_box2d.cpp PROPERTIES COMPILE_DEFINITIONS
  "BENCH_BOX2D_VERSION=\"${box2d_VERSION}\"")
cmake_host_system_information(RESULT processor QUERY PROCESSOR_DESCRIPTION)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
  "BENCH_MACHINE=\"${processor}, ${CMAKE_SYSTEM_NAME} on ${CMAKE_SYSTEM_PROCESSOR}\";BENCH_BUILD=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, ${CMAKE_BUILD_TYPE}\"")
