// What the vertices and the surface of a toon material share. The formulas here, in
// toon_material.glsl and in toon_shading.glsl are those of VRMC_materials_mtoon.

#include "materials/material.glsl"

#ifdef TOON
layout(std140, binding = 5) uniform ToonBlock {
    vec3 shade;
    float shade_shift;
    vec3 matcap;
    float shade_shift_map;
    vec3 rim;
    float rim_power;
    vec3 outline;
    float outline_lighting;
    float outline_fixed, outline_growth, outline_reach; // As in ScrimOutlineWidth.
    float rim_lift;
    vec2 uv_offset; // So far, as is the turn.
    float uv_turn, rim_lighting;
    float softness, evenness;
    TextureMapping shade_mapping, shade_shift_mapping, matcap_mapping, rim_mapping;
    TextureMapping outline_width_mapping, uv_speed_mapping;
} toon;

layout(binding = 9) uniform sampler2D outline_width_map;
layout(binding = 10) uniform sampler2D uv_speed_map;

// Turns both sets of coordinates about the middle, and then scrolls them.
vec4 move_uvs(vec4 uvs) {
#ifdef MOVING_UVS
    float speed = 1.0;
#ifdef UV_SPEED_MAP
    speed = texture(uv_speed_map, map_uv(uvs, toon.uv_speed_mapping)).b;
#endif
    float turn = mod(toon.uv_turn * speed, 2.0 * PI);
    vec4 offsets = uvs - 0.5;
    uvs = cos(turn) * offsets + sin(turn) * offsets.yxwz * vec4(1.0, -1.0, 1.0, -1.0);
    uvs += 0.5 + toon.uv_offset.xyxy * speed;
#endif
    return uvs;
}

// In metres, this far in front of the camera.
float outline_width(vec4 uvs, float depth) {
    float width = toon.outline_fixed + toon.outline_growth * clamp(depth, 0.0, toon.outline_reach);
#ifdef OUTLINE_WIDTH_MAP
    vec2 place = map_uv(move_uvs(uvs), toon.outline_width_mapping);
    width *= textureLod(outline_width_map, place, 0.0).g;
#endif
    return width;
}
#endif
