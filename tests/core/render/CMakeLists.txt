find_package(Threads REQUIRED)

add_library(scrim_test_rig STATIC rig.c)
target_link_libraries(scrim_test_rig PUBLIC scrim_render scrim_bake scrim_test_support Threads::Threads)

scrim_core_tests(render USES scrim_test_rig)
target_link_libraries(render_draws_test PRIVATE scrim_glad scrim_gpu)
target_link_libraries(render_shelves_test PRIVATE scrim_gpu)

# The tests of drivers choose their own contexts.
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
list(TRANSFORM names REPLACE "_test.c$" "")
list(FILTER names EXCLUDE REGEX "driver$")
foreach(name IN LISTS names)
  scrim_es_test(render.${name} render_${name}_test)
endforeach()
