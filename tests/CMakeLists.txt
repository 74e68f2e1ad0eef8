pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

foreach(folder core fuzz lua host scripts cli panel player bench)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

add_test(NAME docs.reference COMMAND scrim-describe check ${PROJECT_SOURCE_DIR}/docs/reference.md)
