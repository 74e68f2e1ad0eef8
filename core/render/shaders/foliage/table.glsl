// The materials of the set's foliage, by the numbers that its pixels hold. As in foliage.h.

struct Leaf {
    vec3 color;
    float map; // Its place among the maps, or -1.
    vec3 emissive;
    float translucency;
    vec3 specular_color;
    float specular;
};

layout(std140, binding = 28) uniform FoliageBlock {
    Leaf leaves[64];
};
