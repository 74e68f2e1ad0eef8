add_library(scrim_test_theatre STATIC improvise.c theatre.c)
target_link_libraries(scrim_test_theatre PUBLIC scrim_stage scrim_test_document)

scrim_core_tests(stage USES scrim_test_theatre)
