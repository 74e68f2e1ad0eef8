find_package(Threads REQUIRED)

scrim_layer(base
  SOURCES
    data.c
    error.c
    exact.c
    file.c file_list.c
    hash.c
    isa.c
    jobs.c
    memory.c
    names.c
    property.c
    property_read.c
    rotation.c
    text.c
    transform.c
    utf8.c
  USES Threads::Threads)
target_link_libraries(scrim_base PUBLIC m)
target_compile_definitions(scrim_base PUBLIC SCRIM_VERSION="${PROJECT_VERSION}")
