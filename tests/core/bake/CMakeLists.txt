scrim_core_tests(bake)
