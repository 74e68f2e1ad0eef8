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
file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.c)
add_library(scrim_gpu STATIC ${gpu_sources})
target_include_directories(scrim_gpu PUBLIC .)
target_link_libraries(scrim_gpu PUBLIC scrim_base PRIVATE scrim_glad Threads::Threads)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^gpu/")
scrim_layer(render SOURCES ${sources} NEEDS frame USES scrim_gpu)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shaders *.glsl)
scrim_embed(scrim_render SCRIM_SHADER_FILES shaders ${shaders})
