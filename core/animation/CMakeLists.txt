scrim_layer(animation
  SOURCES
    bind.c
    pose.c
    sample.c
  NEEDS model)
