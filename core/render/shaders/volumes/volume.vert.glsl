// Two triangles for each volume.

#include "volumes/volumes.glsl"

flat out ivec2 span_of_members;
flat out vec2 span_of_metres;

void main() {
    Volume volume = volumes[gl_VertexID / 6];
    int vertex = gl_VertexID % 6, corner = vertex < 3 ? vertex : vertex - 2;
    span_of_members = ivec2(volume.first, volume.end);
    span_of_metres = vec2(volume.low.z, volume.high.z);
    gl_Position = vec4(corner % 2 == 0 ? volume.low.x : volume.high.x,
                       corner < 2 ? volume.low.y : volume.high.y, 0.0, 1.0);
}
