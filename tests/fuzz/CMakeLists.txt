add_executable(scrim-fuzz-readers readers.c)
target_link_libraries(scrim-fuzz-readers PRIVATE scrim_animation scrim_frame scrim_test_document)
add_test(NAME fuzz.readers COMMAND scrim-fuzz-readers)
