add_library(scrim_cloth_rig STATIC body.c rig.c)
target_link_libraries(scrim_cloth_rig PUBLIC scrim_cloth scrim_test_support)

scrim_core_tests(cloth USES scrim_cloth_rig)
