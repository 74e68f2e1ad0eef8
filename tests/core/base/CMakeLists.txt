scrim_core_tests(base TESTS data error exact file geometry hash jobs memory names property)
