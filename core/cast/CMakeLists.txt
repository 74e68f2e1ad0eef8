scrim_layer(cast
  SOURCES
    body.c
    bone_name.c
    cape.c
    capsule_fit.c
    cloth_mesh.c
    dressing.c
    fabric.c
    garment.c
    humanoid.c
    sheet_mesh.c
    surface.c
    tube_mesh.c
    yoke.c
  NEEDS animation cloth)
