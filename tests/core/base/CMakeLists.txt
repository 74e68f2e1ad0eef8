scrim_core_tests(base TESTS error exact file geometry hash jobs memory names)
