add_library(scrim_cloth_rig STATIC body.c rig.c)
target_link_libraries(scrim_cloth_rig PUBLIC scrim_cloth scrim_test_support)

scrim_core_tests(cloth
  TESTS air branch contact determinism garment limit link mesh place refusal rod sleep surface
  USES scrim_cloth_rig)
