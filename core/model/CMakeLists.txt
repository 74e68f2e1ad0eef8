pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
find_package(meshoptimizer CONFIG REQUIRED)

scrim_layer(model
  SOURCES
    gltf/accessor.c
    gltf/animation.c
    gltf/attributes.c
    gltf/buffer.c
    gltf/container.c
    gltf/extensions.c
    gltf/image.c
    gltf/json.c
    gltf/load.c
    gltf/material.c
    gltf/mesh.c
    gltf/meshopt.c
    gltf/nodes.c
    gltf/reader.c
    gltf/scene.c
    gltf/texture.c
    gltf/topology.c
    gltf/uri.c
    gltf/vrm.c
    model.c
    panorama.c
    shapes.c
    surface.c
  NEEDS base
  USES PkgConfig::jansson PkgConfig::stb PkgConfig::webp meshoptimizer::meshoptimizer)
