pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET pangocairo)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)

scrim_layer(host NEEDS lua render USES PkgConfig::pangocairo PkgConfig::sndfile PkgConfig::soxr)
