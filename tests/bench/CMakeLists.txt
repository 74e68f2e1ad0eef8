add_executable(scrim-bench main.c measure.c cloth/group.c cloth/scrim.c cloth/workload.c
  draws/group.c draws/plain.c null_driver.c
  frame.c probes.c queries/group.c queries/scrim.c reload.c scene.c set.c)
target_include_directories(scrim-bench PRIVATE .)
target_link_libraries(scrim-bench PRIVATE scrim_bake scrim_collision scrim_glad scrim_gpu scrim_host scrim_stage)
set_target_properties(scrim-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  enable_language(CXX)
  # Jolt's package picks its profiler and debug renderer by our build type, not by its own. We want
  # its Distribution build, which has neither.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>;?" "" definitions "${definitions}")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "NDEBUG;${definitions}")

  # A library of its own, so that Jolt's instruction set flags reach none of our code.
  add_library(scrim_bench_jolt STATIC cloth/jolt.cpp queries/jolt.cpp)
  target_include_directories(scrim_bench_jolt PRIVATE .)
  target_compile_features(scrim_bench_jolt PRIVATE cxx_std_17)
  target_compile_options(scrim_bench_jolt PRIVATE -fno-rtti -fno-exceptions)
  target_compile_definitions(scrim_bench_jolt INTERFACE SCRIM_BENCH_JOLT)
  target_link_libraries(scrim_bench_jolt PRIVATE Jolt::Jolt)
  target_link_libraries(scrim-bench PRIVATE scrim_bench_jolt)
endif()

find_package(Bullet QUIET)
if(BULLET_FOUND)
  enable_language(CXX)
  add_library(scrim_bench_bullet STATIC queries/bullet.cpp)
  target_include_directories(scrim_bench_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_compile_definitions(scrim_bench_bullet INTERFACE SCRIM_BENCH_BULLET)
  target_link_libraries(scrim_bench_bullet PRIVATE ${BULLET_LIBRARIES})
  target_link_libraries(scrim-bench PRIVATE scrim_bench_bullet)
endif()
