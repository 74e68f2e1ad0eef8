find_package(Threads REQUIRED)
find_program(SCRIM_GLAD glad REQUIRED)

# The loader opens EGL when the first renderer is made, so nothing links against GL. With
# --reproducible, glad uses the specifications that it ships with and needs no network.
set(loader ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(extensions EGL_EXT_device_enumeration EGL_EXT_platform_base EGL_EXT_platform_device
  EGL_MESA_platform_surfaceless)
list(JOIN extensions "," extensions)
add_custom_command(
  OUTPUT ${loader}/src/gl.c ${loader}/src/egl.c ${loader}/include/glad/gl.h
    ${loader}/include/glad/egl.h
  COMMAND ${SCRIM_GLAD} --quiet --reproducible --merge --api gl:core=4.3,gles2=3.1,egl=1.5
    --extensions ${extensions} --out-path ${loader} c --loader
  VERBATIM)
add_library(scrim_glad STATIC ${loader}/src/gl.c ${loader}/src/egl.c)
target_include_directories(scrim_glad SYSTEM PUBLIC ${loader}/include)
target_compile_definitions(scrim_glad PUBLIC EGL_NO_X11)
target_compile_options(scrim_glad PRIVATE -w)
target_link_libraries(scrim_glad PRIVATE ${CMAKE_DL_LIBS})

# A target of its own, so that the rest of the renderer cannot include GL's headers.
add_library(scrim_gpu STATIC
  gpu/commands.c
  gpu/context.c
  gpu/device.c
  gpu/program.c
  gpu/resources.c)
target_include_directories(scrim_gpu PUBLIC .)
target_link_libraries(scrim_gpu PUBLIC scrim_base PRIVATE scrim_glad Threads::Threads)

scrim_layer(render
  SOURCES
    assets.c
    blocks.c
    cascades.c
    compositor.c
    environment.c
    lens.c
    lights.c
    meshes.c
    panorama.c
    passes/defocus.c
    passes/deform.c
    passes/forward.c
    passes/graph.c
    passes/items.c
    passes/screen.c
    passes/shadow.c
    prefilter.c
    programs.c
    reflectance.c
    renderer.c
    scene.c
    view.c
  NEEDS frame
  USES scrim_gpu)

scrim_embed(scrim_render SCRIM_SHADER_FILES shaders
  background.frag.glsl
  common.glsl
  defocus.glsl
  depth.frag.glsl
  develop.frag.glsl
  environment.glsl
  fill.frag.glsl
  floor.frag.glsl
  floor.vert.glsl
  forward.frag.glsl
  gather.frag.glsl
  gltf_material.glsl
  layer.frag.glsl
  layer.vert.glsl
  mesh.vert.glsl
  morph.comp.glsl
  samples.glsl
  screen.vert.glsl
  shading.glsl
  shrink.frag.glsl
  sift.frag.glsl
  skin.comp.glsl
  spread.frag.glsl
  sun_shadow.glsl
  surface.glsl
  survey.frag.glsl
  toon.glsl
  toon_material.glsl
  toon_shading.glsl
  vertices.glsl)
