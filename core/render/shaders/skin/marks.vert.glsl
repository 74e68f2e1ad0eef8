// What a vertex shader works out for marks.glsl.

#include "skin/skin.glsl"

#ifdef MARKED
#include "skin/records.glsl"

// For each vertex, a ScrimSkinVertex.
layout(binding = 32) uniform sampler2D skin_chart;

out vec4 chart_position; // With w at 1 where it may be skin.
out vec3 chart_normal;
#endif

void place_marks() {
#ifdef MARKED
    chart_position = fetch_record(skin_chart, 2 * gl_VertexID);
    chart_normal = fetch_record(skin_chart, 2 * gl_VertexID + 1).xyz;
#endif
}
