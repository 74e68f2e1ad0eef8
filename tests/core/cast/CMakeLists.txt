add_library(scrim_test_dummy STATIC dummy.c)
target_link_libraries(scrim_test_dummy PUBLIC scrim_cast scrim_test_support)

scrim_core_tests(cast TESTS body cape cloth_mesh fabric humanoid yoke USES scrim_test_dummy)
