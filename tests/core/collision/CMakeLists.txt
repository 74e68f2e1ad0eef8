add_library(scrim_collision_rig STATIC oracle.c specimen.c)
target_link_libraries(scrim_collision_rig PUBLIC scrim_collision scrim_test_support)

scrim_core_tests(collision
  TESTS geometry pair shape threads tree trigger world
  USES scrim_collision_rig)
target_include_directories(collision_tree_test PRIVATE ${PROJECT_SOURCE_DIR}/core/collision)
