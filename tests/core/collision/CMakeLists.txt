add_library(scrim_collision_rig STATIC oracle.c specimen.c)
target_link_libraries(scrim_collision_rig PUBLIC scrim_collision scrim_test_support)

scrim_core_tests(collision
  TESTS pair shape
  USES scrim_collision_rig)
