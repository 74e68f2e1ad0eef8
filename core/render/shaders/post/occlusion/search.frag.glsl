// How much of a facet's sky is blocked. A line on the screen is a slice through the sky. Each half
// of it is cut into 32 sectors that bring the facet equal light, and a tap blocks only the sectors
// that it covers. So the sky shows behind a thin thing, which a single horizon would give a halo.
// The integral is that of Jimenez and others (2016), and the sectors those of Therrien and others
// (2023).

#include "post/occlusion/facet.glsl"

layout(location = 0) out vec4 result;

// A thing is taken to be this many times as thick as it is far to the side.
const float THICKNESS = 0.7;
// The sines of the angles over a facet between which taps start to count. Below them lie a smooth
// mesh's own flat faces.
const vec2 LOWEST = vec2(0.08, 0.2);
// Things fade out from this share of the radius on.
const float FADING = 0.6;
// Of the picture's longer side.
const float LONGEST_REACH = 0.5;
// The texels over which taps go from fine to broad.
const vec2 BROAD = vec2(6.0, 20.0);

struct Centre {
    ivec2 texel, last;
    vec3 ray, normal;
    float nearness, size, radius;
    float first_step, ratio; // In texels; and of each step to the one before.
    float baked;             // 1 if it has a lightmap.
    float rounding;          // Of sectors, from 0 to 1.
};

// The light that comes from between the way to the camera and an angle with this cotangent.
// `normal` is the facet's, across the slice and toward the camera.
float light_within(float cotangent, vec2 normal) {
    float sine_squared = 1.0 / (1.0 + cotangent * cotangent);
    float cosine = cotangent * sqrt(sine_squared), level = abs(cosine);
    // The arc cosine, to within 0.0001 (Abramowitz and Stegun, 4.4.45).
    float acute = sqrt(max(1.0 - level, 0.0)) *
                  (1.5707288 + level * (-0.2121144 + level * (0.0742610 - 0.0187293 * level)));
    float angle = cosine < 0.0 ? PI - acute : acute;
    return 0.5 * (normal.y * sine_squared + normal.x * (angle - cotangent * sine_squared));
}

uint sectors_from(float share, float rounding) {
    uint first = uint(clamp(32.0 * share + rounding, 0.0, 32.0));
    return first < 32u ? 0xffffffffu << first : 0u;
}

// The light that is blocked on one side, where `across` is at right angles to the centre's ray.
vec2 search(Centre centre, vec3 across, int steps) {
    float ray_length = length(centre.ray);
    vec3 toward = -centre.ray / ray_length;
    vec2 normal = vec2(dot(centre.normal, across), dot(centre.normal, toward));
    vec2 way = normalize(across.xy - centre.ray.xy * across.z);
    // How far a ray moves, across the slice and toward the camera, for each texel along the line.
    vec2 pace = centre.size * vec2(dot(way, across.xy), dot(way, toward.xy));
    float horizon = -normal.x / normal.y, whole = max(light_within(horizon, normal), 1e-6);
    float base = dot(centre.normal, centre.ray) / centre.nearness;

    uint blocked = 0u;
    vec2 sum = vec2(0.0);
    float reach = centre.first_step;
    for (int index = 0; index < steps; index++, reach *= centre.ratio) {
        ivec2 offset = ivec2(round(way * reach)), texel = centre.texel + offset;
        ivec2 inside = clamp(texel, ivec2(0), centre.last);
        vec4 tap = facet_at(inside);
        // Floors and walls go on past the picture's edge, so the last facet there is taken to.
        tap.x = max(tap.x + dot(tap.yz, vec2(texel - inside)), NOTHING);
        vec3 point = (centre.ray + vec3(vec2(offset) * centre.size, 0.0)) / tap.x;
        float distance = length(point - centre.ray / centre.nearness);
        float rise = (dot(centre.normal, point) - base) / distance;
        float weight = clamp((rise - LOWEST.x) / (LOWEST.y - LOWEST.x), 0.0, 1.0) *
                       clamp((1.0 - distance / centre.radius) / (1.0 - FADING), 0.0, 1.0);
        // A lightmap holds the shade of the rest of the baked set already.
        weight *= 1.0 - centre.baked * tap.w;

        // The tap stands for its facet's plane, all the way in to the tap before.
        vec2 reaches = length(vec2(offset)) * vec2(1.0, 1.0 / centre.ratio);
        vec2 nearness = tap.x + vec2(0.0, dot(tap.yz, way) * (reaches.y - reaches.x));
        vec2 ends = (ray_length * (nearness / centre.nearness - 1.0) / reaches + pace.y) / pace.x;
        // Past a crest that plane rises over the surface, so it is no steeper than face on.
        float top = max(ends.x, min(ends.y, ends.x * centre.ratio));
        float bottom = min(ends.x, ends.y) - THICKNESS;
        vec2 shares = vec2(light_within(max(top, horizon), normal),
                           light_within(max(bottom, horizon), normal)) /
                      whole;
        uint covered =
            sectors_from(shares.x, centre.rounding) & ~sectors_from(shares.y, centre.rounding);
        covered = weight > 0.0 ? covered : 0u;
        float broad = clamp((reach - BROAD.x) / (BROAD.y - BROAD.x), 0.0, 1.0);
        sum += vec2(1.0, 1.0 - broad) * weight * float(bitCount(covered & ~blocked));
        blocked |= weight > 0.5 ? covered : 0u;
    }
    return whole * sum / 32.0;
}

// Each of the sixteen texels of a square has its own line, first step and rounding, all from 0
// to 1. Neighbours differ most, since at an outline the blur has only a few of them.
vec3 pattern(ivec2 texel) {
    ivec2 low = texel & 1, high = texel >> 1 & 1;
    int rank = 8 * (low.x ^ low.y) + 4 * low.y + 2 * (high.x ^ high.y) + high.y;
    return (vec3(ivec3(rank, 7 * rank + (rank >> 2), 3 * rank) & 15) +
            fract(0.5 + occlusion.shift.xyx)) /
           16.0;
}

void main() {
    Centre centre;
    centre.texel = ivec2(gl_FragCoord.xy);
    centre.last = textureSize(facets, 0) - 1;
    result = facet_at(centre.texel);
    centre.ray = ray_through(pixel_of(centre.texel));
    centre.nearness = result.x;
    centre.baked = result.w;
    centre.size = texel_size();
    centre.radius = occlusion.radius;
    vec2 slope = result.yz / centre.size;
    centre.normal = -normalize(vec3(slope, result.x - dot(slope, centre.ray.xy)) / result.x);

    float reach = min(centre.radius * centre.nearness / centre.size,
                      LONGEST_REACH * float(max(centre.last.x, centre.last.y)));
    // The loops are left at once where all of a group of texels is background.
    int steps = occlusion.steps, lines = reach > 1.0 ? occlusion.lines : 0;
    vec3 own = pattern(centre.texel);
    centre.ratio = pow(max(reach, 1.0), 1.0 / float(steps));
    centre.rounding = own.z;

    vec3 first = normalize(vec3(1.0, 0.0, -centre.ray.x));
    vec3 second = cross(normalize(centre.ray), first);
    vec2 sum = vec2(0.0);
    for (int side = 0; side < 2 * lines; side++) {
        float turn = float(side) / float(2 * lines), angle = PI * own.x / float(lines);
        angle += 2.0 * PI * turn;
        centre.first_step = pow(centre.ratio, fract(own.y + turn));
        sum += search(centre, cos(angle) * first + sin(angle) * second, steps);
    }
    result.w = pack_shade(sum / float(max(lines, 1)));
}
