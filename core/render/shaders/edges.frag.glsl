// Blurs a pixel along the edge that it lies on, which rounds off the steps. The light is weighted
// as samples.glsl has it, so its differences are about those that the eye will see.

layout(binding = 0) uniform sampler2D rough;

layout(location = 0) out vec4 result;

// The least contrast that counts as an edge, as a share of its brighter side.
const float LEAST_CONTRAST = 0.15;
// Pixels. Longer steps are rounded only at their ends.
const float LONGEST_STEP = 4.0;

vec4 light_at(vec2 offset) {
    return textureLod(rough, 0.5 * (gl_FragCoord.xy + offset) * view.pixel_size, 0.0);
}

float tone_of(vec4 light) {
    return sqrt(dot(light.rgb, vec3(0.3, 0.5, 0.2)));
}

vec4 both_ways(vec2 offset) {
    return 0.5 * (light_at(offset) + light_at(-offset));
}

void main() {
    vec4 own = light_at(vec2(0.0));
    vec4 corners = vec4(tone_of(light_at(vec2(-0.5, -0.5))), tone_of(light_at(vec2(0.5, -0.5))),
                        tone_of(light_at(vec2(-0.5, 0.5))), tone_of(light_at(vec2(0.5, 0.5))));
    float high = max(largest(corners.xyz), max(corners.w, tone_of(own)));
    float low = min(-largest(-corners.xyz), min(corners.w, tone_of(own)));
    vec2 slope = abs(vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1))));
    // The mean over the length of one step turns a stair into a ramp.
    float run = min(max(slope.x, slope.y) / max(min(slope.x, slope.y), 1e-6), LONGEST_STEP);
    vec2 along = slope.x > slope.y ? vec2(0.0, run) : vec2(run, 0.0);
    vec4 near = both_ways(along / 8.0), far = 0.5 * (near + both_ways(along * 3.0 / 8.0));
    // The far taps may have run into something else.
    bool has_strayed = tone_of(far) < low || tone_of(far) > high;
    result = high - low < LEAST_CONTRAST * high ? own : has_strayed ? near : far;
}
