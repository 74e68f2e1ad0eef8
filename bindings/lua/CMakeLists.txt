pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)

scrim_layer(lua
  SOURCES
    errors.c
    exact_math.c
    image.c
    key_order.c
    limits.c
    module.c
    place.c
    quat.c
    require.c
    sandbox.c
    source.c
    state.c
    types.c
    vec3.c
  NEEDS base frame)
target_link_libraries(scrim_lua PUBLIC PkgConfig::luajit)
target_compile_definitions(scrim_lua PRIVATE SCRIM_VERSION="${PROJECT_VERSION}")

scrim_embed(scrim_lua scrim_lua_libraries lib
  guards.lua
  powers.lua
  testing.lua
)
