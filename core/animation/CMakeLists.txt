scrim_layer(animation NEEDS model)
