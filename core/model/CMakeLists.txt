pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
find_package(meshoptimizer CONFIG REQUIRED)

scrim_layer(model NEEDS base
  USES PkgConfig::jansson PkgConfig::stb PkgConfig::webp meshoptimizer::meshoptimizer)
