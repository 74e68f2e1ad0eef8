file(GLOB files CONFIGURE_DEPENDS *_test.lua)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  string(REPLACE _test "" name ${name})
  add_test(NAME scripts.${name} COMMAND scrim test ${file})
  # Each test writes its files below this folder.
  set_tests_properties(scripts.${name} PROPERTIES ENVIRONMENT TMPDIR=${CMAKE_CURRENT_BINARY_DIR})
endforeach()
