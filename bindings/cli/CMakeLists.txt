find_package(Threads REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

add_executable(scrim
  arguments.c
  console.c
  help.c
  main.c
  film/encoder.c
  film/interrupt.c
  film/output.c
  film/plan.c
  film/sheet.c
  suite/discover.c
  suite/junit.c
  verbs/inspect.c
  verbs/render.c
  verbs/run.c
  verbs/test.c)
target_include_directories(scrim PRIVATE .)
target_link_libraries(scrim PRIVATE scrim_host scrim_lua scrim_cast PkgConfig::jansson
  Threads::Threads)
set_target_properties(scrim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
