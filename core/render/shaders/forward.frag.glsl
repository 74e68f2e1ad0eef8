// Lights a surface. A shading model gives it `prepare_shading`, `shade_light`, `shade_rim_light`,
// `shade_environment` and `shadow_clearance`.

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
    return radiance * share * shade_light(shading, toward_light, 1.0);
}

// Casters less than `clearance` metres toward the sun are passed over.
float sun_reaching(int sun, float clearance) {
#ifdef SUN_SHADOW
    Receiver receiver = find_receiver(sun, this_side());
    receiver.position.z -= clearance;
    return sun_visibility(sun, receiver);
#else
    return 1.0;
#endif
}

vec3 shade_sun(Shading shading, int sun) {
    vec3 toward = scene.suns[sun].toward;
    float visible = sun_reaching(sun, shadow_clearance(shading, toward));
    return draw.suns[sun] * shade_light(shading, toward, visible);
}

vec3 light_surface(Point point, Surface surface) {
    Shading shading = prepare_shading(surface, unit(-point.position));
    vec3 light = surface.emissive + surface.occlusion * shade_environment(shading);
#ifdef SUN
    light += shade_sun(shading, 0);
#endif
#ifdef SECOND_SUN
    light += shade_sun(shading, 1);
#endif
#ifdef RIM
    light += draw.rim * shade_rim_light(shading, draw.toward_rim);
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
    float facing = step(0.0, dot(point.normal, scene.suns[0].toward));
    return vec3(facing * sun_reaching(0, 0.0), 1.0, 1.0);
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
    // Some blended surfaces write their depth, and must not where they are clear.
    if (surface.alpha < 1e-3) {
        discard;
    }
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
