find_package(Threads REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(scrim ${sources})
target_include_directories(scrim PRIVATE .)
target_link_libraries(scrim PRIVATE scrim_player scrim_host scrim_lua scrim_cast
  scrim_watch PkgConfig::jansson PkgConfig::sndfile Threads::Threads)
set_target_properties(scrim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
