scrim_layer(collision SOURCES shape.c NEEDS base)
