add_executable(scrim-describe definitions.c main.c reference.c rows.c)
target_link_libraries(scrim-describe PRIVATE scrim_stage)

set(definitions ${PROJECT_BINARY_DIR}/definitions/fields.lua)
add_custom_command(OUTPUT ${definitions}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/definitions
  COMMAND scrim-describe definitions ${definitions}
  DEPENDS scrim-describe
  VERBATIM)
add_custom_target(scrim-definitions ALL DEPENDS ${definitions})

# This writes into the source tree, so it runs only when asked for.
add_custom_target(scrim-reference
  COMMAND scrim-describe reference ${PROJECT_SOURCE_DIR}/docs/reference.md
  VERBATIM)
