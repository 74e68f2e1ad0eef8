// Layer 0 is the light, with 1 in alpha where a wide filter is safe. The next three hold the
// slopes, reaches and pockets of lightmaps.h. The last rows of layer 0, from the end, hold each
// chart's corner and size.
layout(binding = 25) uniform highp sampler2DArray lightmap;
