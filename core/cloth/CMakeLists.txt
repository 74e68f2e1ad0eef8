file(GLOB sources CONFIGURE_DEPENDS *.c layers/*.c surfaces/*.c)
file(GLOB kernels RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS kernels/*.c)
scrim_layer(cloth SOURCES ${sources} NEEDS collision)
scrim_kernels(cloth ${kernels})
