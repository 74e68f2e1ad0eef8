scrim_layer(host
  SOURCES
    binding.c
    cutscene.c
    film.c
  NEEDS lua render)
