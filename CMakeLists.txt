cmake_minimum_required(VERSION 3.20)
project(Scrim VERSION 0.1.0 LANGUAGES C)

option(SCRIM_WERROR "Treat compiler warnings as errors" OFF)
option(SCRIM_TESTS "Build the tests and the benchmark" ON)
set(SCRIM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds once where other processors round twice, and a tick must have the
# same bits on all of them.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wvla
  $<$<COMPILE_LANGUAGE:C>:-Wpedantic> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
add_compile_definitions(_XOPEN_SOURCE=700)
if(SCRIM_WERROR)
  add_compile_options(-Werror)
endif()
if(SCRIM_SANITIZE)
  add_compile_options(-fsanitize=${SCRIM_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SCRIM_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/Layer.cmake)
include(cmake/Kernels.cmake)

foreach(layer base collision cloth model animation cast timeline frame bake stage render)
  add_subdirectory(core/${layer})
endforeach()
foreach(binding lua lua/definitions/generator host watch player cli)
  add_subdirectory(bindings/${binding})
endforeach()

if(SCRIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
