scrim_core_tests(collision TESTS shape)
