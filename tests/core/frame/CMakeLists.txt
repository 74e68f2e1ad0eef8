pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

scrim_core_tests(frame USES PkgConfig::stb)
