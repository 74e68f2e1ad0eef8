// What skin, hair, fabric and eyes change of shading.glsl.

#if defined(TRANSLUCENT) && !defined(SKIN) && !defined(HAIR)
#define SHEET
#elif defined(TRANSLUCENT)
// An ear or a lock lies in its own shadow, so light from behind it passes casters this near.
#define PASSED_METRES 0.02
#endif

#if defined(TRANSLUCENT) && defined(SKIN)
#include "materials/flesh.glsl"
#endif

vec3 passed_share(Shading shading) {
#if !defined(TRANSLUCENT)
    return vec3(0.0);
#else
    float share = material.translucency * shading.surface.share;
#if defined(SKIN)
    // Any body is thin at its very outline, which must not be drawn in red.
    share *= smoothstep(0.15, 0.5, dot(unit(mesh_normal), shading.toward_eye));
    return share * through_flesh(flesh_behind());
#elif defined(HAIR)
    // Only the outermost strands have no head behind them.
    float edge = 1.0 - shading.facing;
    return vec3(4.0 * share * edge * edge * edge);
#else
    return vec3(share);
#endif
#endif
}

// The rim light has no shadow, and so would glint on the side of a nose through the head. There the
// flesh behind is deeper than a head's own curve explains. Far deeper still, it is someone else's.
vec3 rim_gloss(Shading shading, vec3 toward_light, vec3 reflected) {
#if defined(TRANSLUCENT) && defined(SKIN)
    float extra = flesh_behind() - 0.2 * shading.facing;
    float hidden = smoothstep(0.03, 0.095, extra) * (1.0 - smoothstep(0.25, 0.35, extra));
    // At a grazing angle a highlight is many times brighter than matte white, and would burn out.
    // That suits an outline, but within one it is a hot spot.
    reflected /= 1.0 + mix(1.0, 14.0, smoothstep(0.1, 0.4, shading.facing)) * largest(reflected);
    return reflected *
           (1.0 - hidden * smoothstep(0.1, 0.5, -dot(shading.toward_eye, toward_light)));
#else
    return reflected;
#endif
}

float ambient_reaching(); // Of shadows/receive.glsl.

// For the same reason it would light hollows: the inside of an ear, or a neck within its collar.
float rim_reaching(vec3 toward_light) {
#if defined(TRANSLUCENT) && defined(SKIN)
    return clear_of_flesh(mesh_position, toward_light) *
           smoothstep(0.55, 0.95, ambient_reaching());
#else
    return 1.0;
#endif
}

// What takes the place of Lambert's cosine, for a light on the far side.
float behind_share(Shading shading, vec3 toward_light) {
    float lit = dot(shading.surface.normal, toward_light);
#ifdef SHEET
    return max(-lit, 0.0);
#else
    // Thickness is judged along the line of sight, and so holds only for a light near that line.
    return clamp(0.5 - lit, 0.0, 1.0) *
           smoothstep(0.0, 0.9, -dot(shading.toward_eye, toward_light));
#endif
}

// The same, for a light in front.
float entering_share(Shading shading, vec3 toward_light) {
    float lit = dot(shading.surface.normal, toward_light);
#if defined(HAIR) || defined(EYE)
    // Light is handed on from strand to strand, and through the white of an eye. The second
    // division keeps its sum the same.
    float wrap = 0.25 * shading.surface.share;
    return max(lit + wrap, 0.0) / ((1.0 + wrap) * (1.0 + wrap));
#elif defined(SHEET)
    return max(lit, 0.0) * (1.0 - shading.passed.x);
#else
    return max(lit, 0.0);
#endif
}

// What hides the sky from a fold of skin is more skin, which hands on light of its own colour.
// Without that, folds look grey.
vec3 open_to_diffuse(Shading shading, float open) {
#ifdef SKIN
    return open / (1.0 - min(shading.diffuse, 0.9) * (shading.surface.share * (1.0 - open)));
#else
    return vec3(open);
#endif
}

#ifdef HAIR
// Light that has been through a strand and back takes its colour, but less deeply than light that
// has been through many.
vec3 inner_gloss(Shading shading) {
    return 0.3 * shading.surface.share * shading.surface.specular *
           pow(shading.diffuse + 1e-6, vec3(0.7));
}

float tilted_lobe(Path path, Surface surface, float tilt, float roughness) {
    tilt = tilt * surface.share + surface.tilt;
    return stretched_lobe(path, unit(surface.normal + tilt * surface.grain),
                          unit(surface.grain - tilt * surface.normal), roughness,
                          material.anisotropy * surface.share);
}
#endif

vec3 reflect_base(Shading shading, Path path) {
    Surface surface = shading.surface;
    vec3 fresnel =
        mix(shading.head_on, shading.grazing, fresnel_share(dot(path.halfway, path.toward_light)));
#if defined(SKIN)
    // Oil gives a tight highlight, within the broad one of the skin beneath it.
    vec2 widths = min(surface.roughness * mix(vec2(1.0), vec2(0.65, 1.12), surface.share), 1.0);
    return fresnel * mix(round_lobe(path, surface.normal, widths.y),
                         round_lobe(path, surface.normal, max(widths.x, LEAST_ROUGHNESS)), 0.25);
#elif defined(HAIR)
    // A strand's scales lean, which parts its white highlight from its coloured one (Marschner and
    // others, "Light scattering from human hair fibers").
    return fresnel * tilted_lobe(path, surface, 0.05, surface.roughness) +
           inner_gloss(shading) *
               tilted_lobe(path, surface, -0.12, min(1.4 * surface.roughness, 1.0));
#elif defined(GRAINED)
    return fresnel * stretched_lobe(path, surface.normal, surface.grain, surface.roughness,
                                    material.anisotropy * surface.share);
#else
    return fresnel * round_lobe(path, surface.normal, surface.roughness);
#endif
}

vec3 reflect_even_light(Shading shading) {
#ifdef HAIR
    // Strands hide each other at a grazing angle, where a smooth shell would mirror the sky.
    vec3 own = min(shading.reflected, 1.2 * shading.head_on);
    return mix(shading.reflected, 0.6 * own, shading.surface.share) + 0.3 * inner_gloss(shading);
#else
    return shading.reflected;
#endif
}

// A round thread shows the eye a side that faces it, which smears the surroundings across the
// grain.
vec3 mirroring_normal(Shading shading) {
    Surface surface = shading.surface;
#ifdef GRAINED
    vec3 grain = surface.grain - surface.tilt * surface.normal;
    vec3 side = unit(shading.toward_eye - grain * dot(grain, shading.toward_eye));
    return unit(mix(surface.normal, side, 0.6 * material.anisotropy * surface.share));
#else
    return surface.normal;
#endif
}

#ifdef EYE
// The image of a lamp just above the camera, on the side of the strongest light, which lights
// nothing else. It is as bright as the scene's lights make it, so it does not glow in the dark.
vec3 catchlight(Shading shading) {
    const float RADIUS = 0.12; // As the sine of an angle between normals.
    vec3 normal = shading.surface.clearcoat_normal, toward_eye = shading.toward_eye;
    vec3 right = unit(vec3(toward_eye.z + 1e-6, 0.0, -toward_eye.x));
    float side =
        clamp(0.6 * dot(shading.around.xyz, right) / max(shading.around.w, 1e-9), -0.25, 0.25);
    vec3 middle = unit(toward_eye + side * right + 0.24 * cross(toward_eye, right));
    // One smaller than a pixel is spread over that pixel, and so does not flicker.
    float blur = 0.6 * max(length(dFdx(normal)), length(dFdy(normal))) + 0.2 * RADIUS;
    float radius = max(RADIUS, blur);
    float disc = 1.0 - smoothstep(radius - blur, radius + blur, distance(normal, middle));
    float brightness = 2.0 * material.catchlight * shading.surface.share * shading.around.w;
    return vec3(brightness * disc * RADIUS * RADIUS / (radius * radius));
}
#endif
