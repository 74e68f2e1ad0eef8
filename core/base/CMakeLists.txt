find_package(Threads REQUIRED)

scrim_layer(base
  SOURCES
    error.c
    exact.c
    file.c
    hash.c
    jobs.c
    memory.c
    names.c
    rotation.c
    transform.c
  USES Threads::Threads)
target_link_libraries(scrim_base PUBLIC m)
target_compile_definitions(scrim_base PUBLIC SCRIM_VERSION="${PROJECT_VERSION}")
