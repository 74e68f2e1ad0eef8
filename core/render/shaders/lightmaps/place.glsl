// Finds a vertex's place in the lightmap. The instance's spare vector holds its first chart's
// entry, its number of sides, 1 if it was baked, and its own number plus 1.

#ifdef LIGHTMAP
#include "lightmaps/atlas.glsl"

layout(location = 6) in vec3 lightmap_place;

// In texels, for the front and for the back. They are below 0 if it was not baked.
out vec4 lightmap_texels;

vec2 place_in_chart(float entry) {
    ivec2 size = textureSize(lightmap, 0).xy;
    int index = int(entry);
    vec4 area = texelFetch(lightmap, ivec3(index % size.x, size.y - 1 - index / size.x, 0), 0);
    // Charts touch, and rounding must not blend in a bright one next door.
    const float INSET = 0.002;
    return area.xy + 0.5 + INSET + lightmap_place.xy * (area.zw - 1.0 - 2.0 * INSET);
}

void place_in_lightmap() {
    float front = instance_spare.x + instance_spare.y * lightmap_place.z;
    float back = front + max(instance_spare.y - 1.0, 0.0);
    lightmap_texels =
        instance_spare.z > 0.0 ? vec4(place_in_chart(front), place_in_chart(back)) : vec4(-1.0);
}
#else
void place_in_lightmap() {}
#endif
