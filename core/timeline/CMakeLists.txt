scrim_layer(timeline
  SOURCES
    clip.c
    ease.c
    keys.c markers.c
    settings.c speed.c
    timeline.c
  NEEDS base)
