scrim_layer(bake NEEDS frame collision)
