scrim_layer(collision
  SOURCES
    box_tree.c
    geometry.c
    hull.c
    layers.c
    passage.c
    query.c
    shape.c
    triggers.c
    world.c
    broad/build.c
    broad/edit.c
    narrow/convex.c
    narrow/depth.c
    narrow/mesh.c
    narrow/pair.c
    narrow/penetration.c
    narrow/placed.c
    narrow/ray.c
    narrow/simplex.c
  NEEDS base)
scrim_kernels(collision kernels/traverse.c)
