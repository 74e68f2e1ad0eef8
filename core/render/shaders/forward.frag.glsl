// Lights a surface.

struct Light {
    vec3 position;
    float range_scale; // One over the square of the range, or 0. Below 0 for a sun.
    vec3 direction;
    float cone_scale;
    vec3 radiance; // Below 0 for the key light, whose radiance is the draw's.
    float cone_offset;
};

layout(std140, binding = 3) uniform LightBlock {
    Light lights[256];
};

layout(location = 0) out vec4 result;

// The fades toward a light's range and across a spot's cone are those of KHR_lights_punctual.
vec3 shade_listed_light(Shading shading, vec3 position, Light light) {
    bool is_sun = light.range_scale < 0.0;
    vec3 offset = is_sun ? -light.direction : light.position - position;
    float distance_squared = max(dot(offset, offset), 1e-6);
    vec3 toward_light = offset * inversesqrt(distance_squared);
    float reached = distance_squared * max(light.range_scale, 0.0);
    float window = clamp(1.0 - reached * reached, 0.0, 1.0);
    float cone = clamp(light.cone_offset - light.cone_scale * dot(light.direction, toward_light),
                       0.0, 1.0);
    vec3 radiance = light.radiance.x < 0.0 ? draw.key : light.radiance;
    float share = window * cone * cone / distance_squared;
    return radiance * share * shade_light(shading, toward_light);
}

vec3 light_surface(Point point, Surface surface) {
    Shading shading = prepare_shading(surface, unit(-point.position));
    vec3 light = surface.emissive + surface.occlusion * shade_environment(shading);
#ifdef SUN
    light += draw.suns[0] * sun_visibility(0) * shade_light(shading, scene.suns[0].toward);
#endif
#ifdef SECOND_SUN
    light += draw.suns[1] * sun_visibility(1) * shade_light(shading, scene.suns[1].toward);
#endif
#ifdef RIM
    light += draw.rim * shade_light(shading, draw.toward_rim);
#endif
#ifdef MORE_LIGHTS
    for (int index = 0; index < scene.light_count; index++) {
        light += shade_listed_light(shading, point.position, lights[index]);
    }
#endif
    return light;
}

vec3 view_surface(Point point, Surface surface) {
#if defined(VIEW_NORMAL)
    return 0.5 + 0.5 * surface.normal;
#elif defined(VIEW_SHADOW_MASK) && defined(SUN_SHADOW)
    return vec3(step(0.0, dot(point.normal, scene.suns[0].toward)) * sun_visibility(0), 1.0, 1.0);
#elif defined(VIEW_SHADOW_MASK)
    return vec3(1.0);
#elif defined(UNLIT)
    return surface.color;
#else
    return light_surface(point, surface);
#endif
}

void main() {
    Point point = this_point();
    Surface surface = describe_surface(point);
    result = vec4(clamp(view_surface(point, surface), 0.0, BRIGHTEST), 1.0);
#if defined(ALPHA_BLEND)
    result *= clamp(surface.alpha, 0.0, 1.0);
#elif defined(ALPHA_MASK) && defined(MULTISAMPLE)
    // The share of this pixel that lies inside the cut, which becomes its share of the samples.
    float inside = surface.alpha - draw.alpha_cutoff, change = fwidth(surface.alpha);
    result.a = change > 1e-5 ? clamp(0.5 + inside / change, 0.0, 1.0) : step(0.0, inside);
#elif defined(ALPHA_MASK)
    if (surface.alpha < draw.alpha_cutoff) {
        discard;
    }
#endif
}
