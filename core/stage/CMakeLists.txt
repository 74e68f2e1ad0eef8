pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

scrim_layer(stage NEEDS cast timeline frame bake USES PkgConfig::jansson)
