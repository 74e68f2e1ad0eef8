// How the set, or one actor, is lit.

layout(std140, binding = 8) uniform LightingBlock {
    vec3 environment;
    float panorama_level;
    vec3 key; // The radiance of the frame's first sun.
    int light_count;
    vec3 rim, toward_rim;
    vec3 suns[2], toward_suns[2];
} lighting;
