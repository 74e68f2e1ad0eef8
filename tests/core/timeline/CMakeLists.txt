scrim_core_tests(timeline TESTS ease keys settings timeline)
