// How much of a light reaches a surface. A search finds how far off its casters are, and the map is
// then blurred by as much as a light of that size would blur it. The taps lie on a fixed spiral, so
// there is no noise. Every loop's length is a variable: llvmpipe can leave a loop, but runs both
// sides of a branch.

#include "shadows/choice.glsl"

const float STEEPEST = 32.0, NO_LIMIT = 1e9;
// Turns by the golden angle.
const mat2 SPIRAL = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888);
const float LEAST_TAPS = 8.0, TAPS_PER_TEXEL = 4.0, WIDE_TAPS_PER_TEXEL = 3.0;
// Texels from one tap of the search to the next, at least.
const float SEARCH_STRIDE = 0.8;
// Texels along the light. A caster is in contact within the first, and not at all past the second.
const vec2 CONTACT_GAPS = vec2(4.0, 8.0);
// A low limit on the bias makes those this many times longer.
const float SEALED_GAPS = 4.0;
// The share of the least blur that is left in contact.
const float CONTACT_BLUR = 0.5;

struct Receiver {
    vec3 position;
    vec3 normal; // The mesh's own.
    vec3 face;   // The normal of its triangle.
    float doubt; // Metres by which the true surface may lie above the position.
    float width; // Metres. The blur's radius is at least this.
    float fade;  // The share of a shadow that is lost for each metre from its caster.
};

// A receiver as one map sees it.
struct Landing {
    vec2 texel;
    float layer, depth;
    vec2 slope;  // Of its triangle's depth, for each texel.
    vec2 smooth_slope; // The same by its normal, which has no facets.
    float cone;  // More bias for each texel from it, since it may be hollow.
    vec2 biases; // The least, which `depth` has had, and how much more there may be.
    float least_blur;
    float texel_depth; // The depth that is as long as a texel is wide.
    float lift;        // The depth by which its step took it off its plane.
    float contact;     // How surely it lies just behind a caster.
};

// Metres off the surface, which clear the creases between triangles. The far side of a thin sheet
// is stepped through, to where the light falls on it.
float step_off(Receiver receiver, float facing, float texel_metres) {
    float metres = receiver.doubt + texel_metres * (2.0 - abs(facing));
    return metres * clamp(1.0 + 8.0 * facing, -1.0, 1.0);
}

// A slope is found as a depth over a distance across the light, along `ray`, whose Z is 1.
vec2 slope_of(vec3 normal, mat3x4 to_map, vec3 ray, float facing) {
    vec3 face = vec4(normal, 0.0) * to_map;
    float along = dot(face, ray);
    vec2 slope = face.xy * ((along < 0.0 ? 1.0 : -1.0) / max(abs(along), 1e-4));
    // On a curved surface one triangle may be edge-on to the light while the surface is well lit.
    // Trusting its plane would let light through.
    float limit = min(2.0 / max(abs(facing), 1e-4), STEEPEST);
    return slope * min(limit / max(length(slope), 1e-4), 1.0);
}

Landing land_on(Map map, Receiver receiver, vec3 toward, float is_lamp, float clearance) {
    float facing = dot(receiver.normal, toward);
    float spread = mix(1.0, dot(vec4(receiver.position, 1.0), map.to_map[2]), is_lamp);
    float off =
        clamp(step_off(receiver, facing, abs(spread) / map.scale), -map.bias_limit, map.bias_limit);
    vec3 moved = receiver.position + receiver.normal * off + toward * (clearance + map.bias);
    vec3 place = vec4(moved, 1.0) * map.to_map;
    float shrink = is_lamp > 0.0 ? 1.0 / max(place.z, 1e-4) : 1.0;
    float depth_in_metre = map.depth_scale * shrink * shrink;
    float depth_in_texel = map.depth_scale * shrink / map.scale;
    vec3 ray = vec3(place.xy * (shrink * is_lamp), 1.0);
    vec2 slope = slope_of(receiver.face, map.to_map, ray, facing);
    vec2 smooth_slope = slope_of(receiver.normal, map.to_map, ray, facing);
    // What lies outside a spot's cone must not read another light's tile.
    float edge = map.half_side - map.widest_blur - 1.0;
    float depth = map.depth_offset + map.depth_scale * (is_lamp > 0.0 ? -shrink : place.z);
    float lift = off / max(facing, 0.1) * dot(toward, -vec3(map.to_map[2]));
    return Landing(map.middle + clamp(place.xy * (shrink * map.scale), -edge, edge), map.layer,
                   min(depth, 1.0) - 5e-7, slope * depth_in_texel, smooth_slope * depth_in_texel,
                   (0.3 + 0.01 * dot(smooth_slope, smooth_slope)) * depth_in_texel,
                   vec2(map.bias, max(map.bias_limit - map.bias, 0.0)) * depth_in_metre,
                   clamp(receiver.width * shrink * map.scale, map.least_blur, map.widest_blur),
                   depth_in_texel, lift * depth_in_metre, 0.0);
}

// Each texel is compared with the receiver's own plane at that texel. A flat surface then never
// shadows itself, with no large bias that would part a shadow from the feet that cast it.
vec4 plane_depths(Landing landing, vec4 across, vec4 down, float radius) {
    vec4 rise = -across * landing.slope.x - down * landing.slope.y;
    float hollow = radius * landing.cone;
    vec4 usual = clamp(max(rise, 0.0) + hollow - landing.biases.x, 0.0, landing.biases.y);
    // In contact, all that stands above the true plane casts: the foot of a wall does too.
    vec4 strict = min(rise + hollow - landing.lift, usual);
    return landing.depth - mix(usual, strict, landing.contact);
}

// Bias and blur would carry light under a wall that is thinner than a few texels. Where a caster
// is that near, the point is in shadow and can have no acne, so it needs little of either.
float find_contact(Landing landing, float facing, float sealing) {
    vec2 corner = floor(landing.texel + 0.5), from = corner - landing.texel, share = 0.5 - from;
    vec4 casters = textureGather(shadow_maps, vec3(corner * shadows.texel, landing.layer));
    vec4 plane = plane_depths(landing, from.x + vec4(-0.5, 0.5, 0.5, -0.5),
                              from.y + vec4(0.5, 0.5, -0.5, -0.5), 0.5);
    vec4 gaps = (landing.depth - casters) / (landing.texel_depth * mix(1.0, SEALED_GAPS, sealing));
    vec4 touching = (1.0 - step(plane, casters)) * (1.0 - smoothstep(CONTACT_GAPS.x, CONTACT_GAPS.y, gaps));
    vec2 columns = mix(touching.wz, touching.xy, share.y);
    // In a lit corner a stray texel is that near, and so are a body's facets where the light grazes.
    return smoothstep(0.3, 0.6, mix(columns.x, columns.y, share.x)) * smoothstep(0.1, 0.3, facing);
}

// The blur's radius, in texels. Taps crowd near the middle, where thin things would slip between
// them. Each caster counts by about how much of the light it hides, so a foot keeps its sharp shadow
// in the faint one of a tree.
float find_blur(Map map, Landing landing) {
    float reach = min(map.growth * (landing.depth - map.nearest), map.widest_blur);
    float stride = max(reach / shadows.search_taps, SEARCH_STRIDE);
    float sum = 0.0, total = 1e-20;
    vec2 way = shadows.turn;
    for (float radius = 0.0; radius < reach; radius += stride) {
        vec2 texel = floor(landing.texel + way * radius), offset = texel + 0.5 - landing.texel;
        float caster = texelFetch(shadow_maps, ivec3(texel, landing.layer), 0).r;
        float plane = plane_depths(landing, offset.xxxx, offset.yyyy, radius + 1.0).x;
        float blur = min(map.growth * (landing.depth - caster), reach);
        float closeness = 1.0 / (abs(blur) + landing.least_blur);
        float outside = radius * radius * closeness * closeness;
        float hidden = (radius + stride) * closeness * closeness / (1.0 + outside * outside);
        float weight = caster < plane ? hidden : 0.0;
        sum += weight * blur;
        total += weight;
        way = SPIRAL * way;
    }
    return min(length(vec2(sum / total, landing.least_blur)), map.widest_blur);
}

// The share of the four texels around a place that let the light through.
float tap_map(Landing landing, vec2 offset, float radius, float fade) {
    vec2 place = landing.texel + offset, corner = floor(place + 0.5), share = place + 0.5 - corner;
    vec2 from = corner - landing.texel;
    vec4 casters = textureGather(shadow_maps, vec3(corner * shadows.texel, landing.layer));
    vec4 plane = plane_depths(landing, from.x + vec4(-0.5, 0.5, 0.5, -0.5),
                              from.y + vec4(0.5, 0.5, -0.5, -0.5), radius);
    vec4 lit = max(step(plane, casters), min((landing.depth - casters) * fade, 1.0));
    vec2 columns = mix(lit.wz, lit.xy, share.y);
    return mix(columns.x, columns.y, share.x);
}

// The count of taps need not be whole: the last has no weight as it comes in, so nothing jumps.
float blur_map(Map map, Landing landing, float blur, float fade) {
    float taps = clamp(blur * TAPS_PER_TEXEL, LEAST_TAPS, shadows.filter_taps);
    taps = clamp(blur * WIDE_TAPS_PER_TEXEL, taps, shadows.wide_taps);
    float lit = 0.0, total = 0.0, stride = 1.0 / taps, over_gap = map.growth / blur;
    // What is far nearer than the casters, as a floor is to a wall, cannot hide the light's rim.
    float hollow = landing.cone;
    landing.cone += 0.25 * max(0.99 - landing.least_blur / blur, 0.0) / max(map.growth, 1e-9);
    // No bias may pass over the casters that the search found.
    landing.biases.y = min(landing.biases.y, 0.6 / max(over_gap, 1e-9));
    vec2 way = shadows.turn;
    for (float area = 0.5 * stride; area < 1.0; area += stride) {
        float radius = blur * sqrt(area);
        // Under a grazing light the receiver's plane may rise past the casters, and a tap there
        // would always be lit. That part of the light is below its horizon, and does not count.
        float rise = radius * (max(-dot(way, landing.smooth_slope), 0.0) + hollow) * over_gap;
        float weight = (1.0 - area) * clamp(2.0 - 4.0 * rise, 1e-3, 1.0);
        lit += weight * tap_map(landing, way * radius, radius, fade / map.depth_scale);
        total += weight;
        way = SPIRAL * way;
    }
    return lit / total;
}

float filter_map(Map map, Receiver receiver, vec3 toward, float is_lamp, float clearance) {
    Landing landing = land_on(map, receiver, toward, is_lamp, clearance);
    // A limit of less than a texel asks for no leak, though an edge may then show its texels.
    float sealing = 1.0 - smoothstep(0.5, 1.0, landing.biases.y / landing.texel_depth);
    // The acne of such a limit must not be taken for a caster.
    map.bias_limit = NO_LIMIT;
    landing.contact = find_contact(land_on(map, receiver, toward, is_lamp, clearance), dot(receiver.normal, toward), sealing);
    // A receiver with a width must take in all of it.
    landing.least_blur *= receiver.width > 0.0 ? 1.0 : mix(1.0, CONTACT_BLUR, landing.contact);
    float lit = blur_map(map, landing, find_blur(map, landing), receiver.fade);
    return lit * (1.0 - landing.contact * sealing);
}

// Casters less than `clearance` metres toward the light are passed over.
float filter_light(int light, Receiver receiver, float clearance) {
    vec3 toward = toward_shadowed_light(light, receiver.position);
    float is_lamp = shadows.each[light].place.w, shadow = 0.0;
    for (Choice choice = begin_choice(light, receiver.position); has_more(choice);) {
        choose_next(choice, receiver.position);
        if (choice.share > 0.0) {
            float lit = filter_map(light_maps[choice.map], receiver, toward, is_lamp, clearance);
            shadow += choice.share * (1.0 - lit);
        }
    }
    return 1.0 - shadow;
}
