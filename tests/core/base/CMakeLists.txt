scrim_core_tests(base TESTS data error exact file file_list geometry hash jobs memory names
  property utf8)

add_library(scrim_lanes_probe STATIC)
target_link_libraries(scrim_lanes_probe PUBLIC scrim_base)
scrim_kernels(lanes_probe lanes_probe.c)
scrim_core_tests(base TESTS isa lanes USES scrim_lanes_probe)
