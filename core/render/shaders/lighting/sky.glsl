// The procedural sky. core/frame/sky.c chooses its colours.

struct Sky {
    vec3 zenith, band, near_horizon, far_horizon, glow, land;
    vec3 toward_sun;
    float depth;
    vec3 toward_disc;
    float stars;
    vec3 disc; // The light of the sun's, or the moon's.
    float pixel_angle;
};

// Twice the true size, as painters and long lenses have taught us to expect.
const float DISC_RADIUS = 0.0095;
const float STAR_CELLS = 48.0, STAR_RADIUS = 0.0004;

// As scrim_sky_radiance, above the horizon.
vec3 air_light(Sky sky, vec3 direction) {
    float side = 0.5 + 0.5 * dot(direction, sky.toward_sun);
    float sunward = side * side * side;
    float height = max(direction.y, 0.0) / sky.depth;
    vec3 light = mix(sky.zenith, sky.band, exp(-0.25 * height));
    light = mix(light, mix(sky.far_horizon, sky.near_horizon, sunward),
                exp(-height / (0.8 + 0.6 * sunward)));
    vec3 away = direction - sky.toward_disc;
    return light + sky.glow * (0.004 / (0.004 + 0.5 * dot(away, away)));
}

vec4 cell_chances(ivec3 cell) {
    uvec3 bits = uvec3(cell + 512);
    uint seed = bits.x | bits.y << 10 | bits.z << 20;
    uvec4 mixed = uvec4(seed) * 4u + uvec4(0u, 1u, 2u, 3u);
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
    mixed = (mixed ^ mixed >> 12) * 0x297a2d39u;
    return vec4((mixed ^ mixed >> 15) >> 8) / 16777216.0;
}

// One star in each cell of a cube's faces, most too faint to see. One that is smaller than a pixel
// is spread over it with the same total light, so that it does not twinkle as the camera turns.
vec3 star_light(Sky sky, vec3 direction) {
    vec3 size = abs(direction);
    vec3 on_face = step(largest(size), size);
    vec3 place = direction * (STAR_CELLS / largest(size));
    vec3 cell = mix(floor(place), sign(place) * (STAR_CELLS + 1.0), on_face);
    vec4 chance = cell_chances(ivec3(cell));
    vec2 within = 0.3 + 0.4 * chance.xy;
    vec3 offset = on_face.z > 0.0 ? within.xyy : within.xxy;
    vec3 away = direction - unit(mix(cell + offset, place, on_face));
    float radius = clamp(0.6 * sky.pixel_angle, STAR_RADIUS, 0.002);
    float spread = STAR_RADIUS * STAR_RADIUS / (radius * radius);
    float brightness = 0.004 / (chance.z + 0.002) * (1.0 - smoothstep(0.1, 0.3, chance.z));
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.85, 1.0), chance.w) *
           (3.0 * brightness * spread * exp(-dot(away, away) / (radius * radius)));
}

vec3 sky_seen(Sky sky, vec3 direction) {
    float off_disc = distance(direction, sky.toward_disc);
    float edge = max(sky.pixel_angle, 0.04 * DISC_RADIUS);
    float covered = 1.0 - smoothstep(DISC_RADIUS - edge, DISC_RADIUS + edge, off_disc);
    float risen = smoothstep(-0.002, 0.004, direction.y);
    vec3 light = air_light(sky, direction) + sky.disc * (covered * risen);
#ifdef STARS
    light += star_light(sky, direction) *
             (sky.stars * (1.0 - covered) * smoothstep(0.0, 2.0 * sky.depth, direction.y));
#endif
    float below = min(direction.y, 0.0) / sky.depth;
    return mix(sky.land, light, 0.65 * exp(40.0 * below) + 0.35 * exp(3.0 * below));
}
