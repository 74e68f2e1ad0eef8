find_package(Threads REQUIRED)

add_library(scrim_test_rig STATIC rig.c)
target_link_libraries(scrim_test_rig PUBLIC scrim_render scrim_bake scrim_test_support Threads::Threads)

scrim_core_tests(render USES scrim_test_rig)
