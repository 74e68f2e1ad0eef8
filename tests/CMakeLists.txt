pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# scrim_es_test(NAME command...)
#
# Runs a test that draws once more, as NAME.es. Mesa then offers no more than OpenGL ES 3.1, without
# the extensions for multi-draw. `ctest -LE es` leaves these out.
function(scrim_es_test name)
  add_test(NAME ${name}.es COMMAND ${ARGN})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/es)
  set(environment SCRIM_GL=es MESA_GLES_VERSION_OVERRIDE=3.1
    "MESA_EXTENSION_OVERRIDE=-GL_EXT_multi_draw_indirect -GL_EXT_base_instance"
    TMPDIR=${CMAKE_CURRENT_BINARY_DIR}/es)
  set_tests_properties(${name}.es PROPERTIES LABELS es ENVIRONMENT "${environment}")
endfunction()

foreach(folder core fuzz lua host scripts cli player bench)
  add_subdirectory(${folder})
endforeach()

add_test(NAME docs.reference COMMAND scrim-describe check ${PROJECT_SOURCE_DIR}/docs/reference.md)
