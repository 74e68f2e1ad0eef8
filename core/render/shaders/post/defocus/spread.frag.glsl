// Spreads each texel of a level's own band over its disc, and joins that to the coarser levels.

#include "post/defocus/patch.glsl"

layout(location = 0) out vec4 result;

// Resampling alone blurs as much as a disc whose radius squared is four times its variance. That is
// taken off a small disc. Off a large one little is, since there it only softens the rim.
float in_texels(float radius, vec2 level) {
    float squared = radius * radius, added = 4.0 * level.y;
    return max(sqrt(max(squared - added * added / max(squared, added), 0.0)) * level.x, 0.5);
}

// The share of a disc's light that falls on a texel this far from its centre.
float disc(float radius, float distance) {
    return clamp(radius + 0.5 - distance, 0.0, 1.0) / (PI * (radius * radius + 1.0 / 12.0));
}

// The columns of a row that a disc may touch.
ivec2 row_span(ivec2 centre, int y, float radius, int last) {
    float rise = float(y - centre.y), rim = radius + 0.5;
    int half_width = int(sqrt(max(rim * rim - rise * rise, 0.0)));
    return ivec2(max(centre.x - half_width, 0), min(centre.x + half_width, last));
}

// What lands on a texel from the discs of a layer.
struct Landing {
    Patch sum;
    vec3 usual;    // Their mean light, in which a lamp counts for little.
    float density; // Their mean cover: under 1 for a surface that two bands share.
};

// None of the discs is wider than `widest`.
Landing collect(ivec2 centre, int layer, float widest, vec2 level) {
    vec4 dimmed = vec4(0.0);
    float exposure = post.exposure, squares = 0.0;
    ivec2 last = textureSize(sorted, 0).xy - 1;
    int reach = int(ceil(widest - 0.5));
    Patch sum = Patch(vec3(0.0), 0.0, 0.0);
    for (int y = max(centre.y - reach, 0); y <= min(centre.y + reach, last.y); y++) {
        ivec2 span = row_span(centre, y, widest, last.x);
        for (int x = span.x; x <= span.y; x++) {
            Patch part = patch_at(ivec2(x, y), layer);
            float radius = min(in_texels(radius_of(part), level), widest);
            float share = disc(radius, length(vec2(ivec2(x, y) - centre)));
            float brightness = exposure * largest(part.light) / max(part.cover, 1e-4);
            sum = add_patch(sum, part, share);
            squares += share * part.cover * part.cover;
            dimmed += share / (1.0 + min(brightness * brightness, 1e12)) * vec4(part.light, part.cover);
        }
    }
    return Landing(sum, mean_light(dimmed), squares / max(sum.cover, 1e-9));
}

// How much of a disc round here a layer covers.
float cover_within(ivec2 centre, int layer, float radius) {
    ivec2 last = textureSize(sorted, 0).xy - 1;
    int reach = int(ceil(radius - 0.5));
    float sum = 0.0;
    for (int y = max(centre.y - reach, 0); y <= min(centre.y + reach, last.y); y++) {
        ivec2 span = row_span(centre, y, radius, last.x);
        for (int x = span.x; x <= span.y; x++) {
            float distance = length(vec2(ivec2(x, y) - centre));
            sum += patch_at(ivec2(x, y), layer).cover * disc(radius, distance);
        }
    }
    return sum;
}

// Of the square round a disc here.
float share_in_picture(float radius) {
    vec2 size = vec2(textureSize(sorted, 0).xy);
    vec2 inside = min(gl_FragCoord.xy + radius, size) - max(gl_FragCoord.xy - radius, 0.0);
    return inside.x * inside.y / (4.0 * radius * radius);
}

// The band's light and opacity here. What is hidden by nearer things, or lies outside the picture,
// is taken to be like the rest: the band is as opaque as it outweighs what shows behind it. Where
// too little is known it fades out, and leaves the rest to the fill.
vec4 spread(ivec2 centre, bool is_far, float widest, bool has_more_behind) {
    vec2 level = vec2(lens.texels_per_pixel, lens.softness);
    int own = is_far ? FAR_OWN : NEAR_OWN;
    Patch here = patch_at(centre, own);
    // Behind the focus, a wider disc is further off, and must not cross what is here.
    widest = is_far && here.cover > 0.0 ? min(widest, radius_of(here)) : widest;
    Landing landing = collect(centre, own, in_texels(widest, level), level);
    Patch sum = landing.sum;
    float radius = in_texels(radius_of(sum), level), behind = 0.0;
    if (sum.cover > 0.0 && has_more_behind) {
        behind = cover_within(centre, is_far ? FAR_WIDER : REVEALED, radius);
    }
    float least = (is_far ? 0.1 : 0.35) * share_in_picture(radius);
    float known = max(sum.cover + behind, least);
    // What would be known if nothing were in the way.
    float unhidden = max(known, min(landing.density * (1.0 + behind / max(sum.cover, 1e-9)), 1.0));
    // With its lamps in the guess, their discs would brighten toward an outline.
    return vec4(sum.light, sum.cover) / unhidden +
           vec4(landing.usual, 1.0) * sum.cover * (1.0 / known - 1.0 / unhidden);
}

void main() {
    ivec2 centre = ivec2(gl_FragCoord.xy);
    bool is_far = lens.side > 0.0;
    vec4 tile = texelFetch(tiles, centre / TILE, 0);
    float widest = is_far ? tile.x : tile.y;
    vec4 own = vec4(0.0);
    if (widest > 0.0) {
        own = spread(centre, is_far, widest, (is_far ? tile.w : tile.z) > 0.0);
    }
    vec4 coarser = lens.coarser_share > 0.0 ? coarser_at(lens.layer) : vec4(0.0);
    result = is_far ? own + (1.0 - own.a) * coarser : coarser + (1.0 - coarser.a) * own;
}
