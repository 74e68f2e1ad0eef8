if(NOT TARGET scrim_cloth)
  return()
endif()

scrim_layer(stage
  SOURCES
    assets.c
    bind.c
    camera.c
    checkpoints.c
    clip_kinds.c
    cloth_input.c
    describe.c
    direct.c
    evaluate.c
    journal.c
    lighting.c
    make.c
    make_cloth.c
    object_kinds.c
    playback.c
    read.c
    resolve.c
    scene.c
    solver.c
    stage.c
  NEEDS cast timeline frame)
