pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

scrim_layer(frame
  SOURCES
    blend.c
    frame.c
    picture.c
  NEEDS base
  USES PkgConfig::stb)
target_include_directories(scrim_frame PUBLIC ../model/include)
