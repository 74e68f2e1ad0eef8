pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

scrim_layer(frame NEEDS model USES PkgConfig::stb)
