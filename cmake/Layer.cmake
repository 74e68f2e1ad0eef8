# scrim_layer(NAME [SOURCES ...] [NEEDS layer...] [USES library...])
#
# Makes the library scrim_NAME from this folder. Only include/ is visible from outside, so a layer
# can include no header of a layer that it does not need. With no SOURCES it takes every C file.
function(scrim_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;NEEDS;USES")
  if(NOT layer_SOURCES)
    file(GLOB_RECURSE layer_SOURCES CONFIGURE_DEPENDS *.c)
  endif()
  list(TRANSFORM layer_NEEDS PREPEND scrim_)
  add_library(scrim_${name} STATIC ${layer_SOURCES})
  target_include_directories(scrim_${name} PUBLIC include PRIVATE .)
  target_link_libraries(scrim_${name} PUBLIC ${layer_NEEDS} PRIVATE ${layer_USES})
endfunction()

# scrim_embed(TARGET SYMBOL FOLDER FILE...)
#
# Compiles files of FOLDER into TARGET, as `const ScrimEmbeddedFile SYMBOL[]`.
function(scrim_embed target symbol folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DFOLDER=${folder} "-DNAMES=${ARGN}"
      -DOUTPUT=${output} -P ${script}
    DEPENDS ${paths} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
