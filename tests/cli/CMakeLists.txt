pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

add_library(scrim_test_shell STATIC shell.c)
target_link_libraries(scrim_test_shell PUBLIC scrim_test_support)
target_compile_definitions(scrim_test_shell PRIVATE SCRIM_FOLDER="$<TARGET_FILE_DIR:scrim>")

foreach(name usage run test watch inspect bake bake_light render sound)
  add_executable(cli_${name}_test ${name}_test.c)
  target_link_libraries(cli_${name}_test PRIVATE scrim_test_shell PkgConfig::jansson)
  add_dependencies(cli_${name}_test scrim)
  add_test(NAME cli.${name} COMMAND cli_${name}_test)
endforeach()
