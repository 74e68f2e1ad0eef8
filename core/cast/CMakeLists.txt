scrim_layer(cast NEEDS animation cloth)
