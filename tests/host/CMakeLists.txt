pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

add_library(scrim_test_studio STATIC studio.c)
target_link_libraries(scrim_test_studio PUBLIC scrim_host scrim_test_support PkgConfig::sndfile)

scrim_core_tests(host USES scrim_test_studio)
