find_package(Threads REQUIRED)
pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3>=3.3)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET pangocairo)

# Only the command and the tests use the player, so all of its headers are theirs to see. GLFW opens
# the graphics driver when a window is made, and so the other verbs start without one.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(scrim_player STATIC ${sources})
target_include_directories(scrim_player PUBLIC .)
target_compile_definitions(scrim_player PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(scrim_player
  PUBLIC scrim_host scrim_watch PkgConfig::openal PkgConfig::pangocairo
    Threads::Threads
  PRIVATE PkgConfig::glfw)
