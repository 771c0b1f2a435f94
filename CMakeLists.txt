cmake_minimum_required(VERSION 3.21)
project(hitgrid VERSION 0.1.0 DESCRIPTION "2D collision detection" LANGUAGES C)

option(HITGRID_THREADS "Build the thread pool" ON)
option(HITGRID_WERROR "Treat compiler warnings as errors" OFF)
set(HITGRID_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

if(NOT MSVC)
  # Fused multiply-adds would make results differ between processors.
  add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow)
  if(HITGRID_WERROR)
    add_compile_options(-Werror)
  endif()
endif()
if(HITGRID_SANITIZE)
  add_compile_options(-fsanitize=${HITGRID_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${HITGRID_SANITIZE})
endif()

add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL)
  include(CTest)
  if(BUILD_TESTING)
    add_subdirectory(tests)
  endif()
endif()
