add_executable(scrim-fuzz-readers readers.c)
target_link_libraries(scrim-fuzz-readers PRIVATE scrim_animation scrim_frame scrim_test_document)
add_test(NAME fuzz.readers COMMAND scrim-fuzz-readers)

add_executable(scrim-fuzz-bakes bakes.c)
target_link_libraries(scrim-fuzz-bakes PRIVATE scrim_host scrim_test_support)
target_compile_definitions(scrim-fuzz-bakes PRIVATE
  SAMPLE="${PROJECT_SOURCE_DIR}/tests/core/bake/sample/room")
add_test(NAME fuzz.bakes COMMAND scrim-fuzz-bakes)
