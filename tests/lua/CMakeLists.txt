scrim_core_tests(lua TESTS state)

# These are not named *_test.lua, since they need what run_cases.c adds and `scrim test` does not.
add_executable(lua_run_cases run_cases.c)
target_link_libraries(lua_run_cases PRIVATE scrim_lua scrim_test_support)
foreach(name errors expect files limits maths order sandbox values)
  add_test(NAME lua.${name} COMMAND lua_run_cases ${CMAKE_CURRENT_SOURCE_DIR}/${name}_cases.lua)
endforeach()
