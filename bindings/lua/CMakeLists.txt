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
    collision/callbacks.c
    collision/collider.c
    collision/queries.c
    collision/world.c
    cutscene/camera.c
    cutscene/clip.c
    cutscene/preset.c
    cutscene/cloth.c
    cutscene/data.c
    cutscene/director.c
    cutscene/finding.c cutscene/keys.c
    cutscene/object.c
    cutscene/playback.c
    cutscene/playhead.c
    cutscene/property.c
    cutscene/questions.c
    cutscene/stage.c
    cutscene/timeline.c
  NEEDS stage)
target_link_libraries(scrim_lua PUBLIC PkgConfig::luajit)
target_compile_definitions(scrim_lua PRIVATE SCRIM_VERSION="${PROJECT_VERSION}")

scrim_embed(scrim_lua scrim_lua_libraries lib
  director.lua
  fields.lua
  guards.lua
  powers.lua
  presets/candle.lua
  presets/daylight.lua
  presets/high_key.lua
  presets/moonlight.lua
  presets/neon.lua
  presets/noir.lua
  presets/overcast.lua
  presets/rembrandt.lua
  presets/silhouette.lua
  presets/studio.lua
  presets/sunset.lua
  testing.lua
)
