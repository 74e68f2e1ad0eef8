pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

foreach(folder core fuzz lua scripts cli bench)
  add_subdirectory(${folder})
endforeach()
