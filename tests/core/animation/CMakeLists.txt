scrim_core_tests(animation TESTS bind pose sample USES scrim_test_document)
