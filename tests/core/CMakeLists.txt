add_library(scrim_test_support STATIC support/support.c support/written.c)
target_include_directories(scrim_test_support PUBLIC support)
target_link_libraries(scrim_test_support PUBLIC scrim_base PkgConfig::cmocka)

# scrim_core_tests(LAYER [TESTS name...] [USES library...])
#
# Makes a test program of each name_test.c in this folder, which CTest knows as LAYER.name. With no
# TESTS it takes them all.
function(scrim_core_tests layer)
  cmake_parse_arguments(PARSE_ARGV 1 core "" "" "TESTS;USES")
  if(NOT core_TESTS)
    file(GLOB core_TESTS CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
    list(TRANSFORM core_TESTS REPLACE "_test.c$" "")
  endif()
  foreach(name IN LISTS core_TESTS)
    add_executable(${layer}_${name}_test ${name}_test.c)
    target_link_libraries(${layer}_${name}_test PRIVATE scrim_${layer} scrim_test_support
      ${core_USES})
    add_test(NAME ${layer}.${name} COMMAND ${layer}_${name}_test)
  endforeach()
endfunction()

foreach(layer base collision cloth model animation cast timeline frame bake stage render)
  add_subdirectory(${layer})
endforeach()
