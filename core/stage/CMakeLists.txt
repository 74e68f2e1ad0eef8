scrim_layer(stage NEEDS cast timeline frame)
