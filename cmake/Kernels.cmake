# scrim_kernels(LAYER SOURCE...)
#
# Compiles these sources into scrim_LAYER once for each instruction set; see <scrim/base/lanes.h>.
function(scrim_kernels layer)
  set(instruction_sets scalar)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64|AMD64")
    list(APPEND instruction_sets avx2)
  endif()
  set(avx2_options -mavx2 -mfma)

  foreach(isa IN LISTS instruction_sets)
    set(target scrim_${layer}_${isa})
    add_library(${target} OBJECT ${ARGN})
    target_include_directories(${target} PRIVATE
      $<TARGET_PROPERTY:scrim_${layer},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${target} PRIVATE SCRIM_LANES_HEADER="scrim/base/lanes/${isa}.h")
    target_compile_options(${target} PRIVATE ${${isa}_options})
    target_sources(scrim_${layer} PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()
