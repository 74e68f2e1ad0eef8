// A probe as a white ball, with a blue edge if it is for props and an orange one for actors.

#include "probes/show.glsl"
#include "probes/terms.glsl"

in vec2 ball_place;
flat in vec3 ball_centre;
flat in vec4 ball_rows[PROBE_ROWS];

layout(location = 0) out vec4 result;

void main() {
    const float INNER = 0.82;
    vec2 place = ball_place / INNER;
    float depth_squared = 1.0 - dot(place, place);
    vec3 normal = unit(place.x * unit(view.ray_right) + place.y * unit(view.ray_up) -
                       sqrt(max(depth_squared, 0.0)) * unit(ball_centre));
    vec3 edge = mix(vec3(0.2, 0.5, 1.0), vec3(1.0, 0.55, 0.1), ball_rows[6].w);
    result = vec4(depth_squared > 0.0 ? shown_light(light_of_terms(ball_rows, normal)) : edge, 1.0);
    if (length(ball_place) > 1.0) {
        discard;
    }
}
