// The shape of a particle: a disc, drawn out into a streak that fades.

in vec3 speck_position;
in vec2 speck_place;
flat in vec4 speck_color, speck_shape, speck_along;

// As in ScrimParticleShading.
const float GLOW = 1.0, WATER = 2.0;

// From the middle of its streak, in radii.
vec2 speck_offset() {
    return vec2(speck_place.x - clamp(speck_place.x, 0.0, speck_shape.y), speck_place.y);
}

float speck_cover() {
    float outward = length(speck_offset());
    float soft = max(1.0 - outward * outward, 0.0);
    float crisp = clamp((1.0 - outward) * speck_shape.z, 0.0, 1.0);
    float behind = clamp(speck_place.x, 0.0, speck_shape.y) / (speck_shape.y + 1.0);
    return speck_color.a * (speck_shape.w == WATER ? crisp : soft * soft) * (1.0 - behind * behind);
}

// As if it were a ball.
vec3 speck_normal(vec3 toward_eye) {
    vec2 offset = speck_offset();
    return unit(offset.x * speck_along.xyz + offset.y * cross(toward_eye, speck_along.xyz) +
                sqrt(max(1.0 - dot(offset, offset), 0.0)) * toward_eye);
}
