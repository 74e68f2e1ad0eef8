pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

scrim_layer(frame
  SOURCES
    blend.c
    frame.c
    lines.c
    picture.c
  NEEDS model
  USES PkgConfig::stb)
