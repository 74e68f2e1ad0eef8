// The space that the camera sees in one tile, as a sun's map has it: a cone from the camera, with a
// margin all round. Places are in metres from the map's middle.

layout(std140, binding = 2) uniform SightBlock {
    mat3x4 to_map;
    vec2 depth_mapping; // The map holds y + x * Z.
    float half_side, margin;
    vec3 first_ray; // Through the middle of the first tile, to one metre ahead.
    float spread;   // A cone's radius there.
    vec3 to_next_column;
    float least_ahead;
    vec3 to_next_row;
    float most_ahead; // Where the sun's shadows end.
} sight;
