pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

foreach(folder core fuzz lua host scripts cli player bench)
  add_subdirectory(${folder})
endforeach()

add_test(NAME docs.reference COMMAND scrim-describe check ${PROJECT_SOURCE_DIR}/docs/reference.md)
