file(GLOB helpers CONFIGURE_DEPENDS *.c)
list(FILTER helpers EXCLUDE REGEX "_test.c$")
add_library(scrim_test_dummy STATIC ${helpers})
target_link_libraries(scrim_test_dummy PUBLIC scrim_cast scrim_test_document)

scrim_core_tests(cast USES scrim_test_dummy)
