scrim_layer(timeline
  SOURCES
    clip.c
    ease.c
    keys.c
    settings.c
    timeline.c
  NEEDS base)
