// VRM 0.x keeps its materials as the properties of Unity shaders. They are turned into VRM 1.0's as
// UniVRM does it. Unity's colours are sRGB, and its v runs up a texture.
#include "materials.h"

#include <string.h>

// The values of MToon's _BlendMode.
typedef enum Blending { OPAQUE, CUT_OUT, CLEAR, CLEAR_WITH_DEPTH } Blending;

// In the order of Blending.
static const char *const UNLIT_SHADERS[] = {"VRM/UnlitTexture", "VRM/UnlitCutout",
                                            "VRM/UnlitTransparent", "VRM/UnlitTransparentZWrite",
                                            NULL};

static const char *const TEXTURE_KEYS[SCRIM_TEXTURE_SLOT_COUNT] = {
    [SCRIM_TEXTURE_COLOR] = "_MainTex",
    [SCRIM_TEXTURE_NORMAL] = "_BumpMap",
    [SCRIM_TEXTURE_EMISSIVE] = "_EmissionMap",
    [SCRIM_TEXTURE_SHADE] = "_ShadeTexture",
    [SCRIM_TEXTURE_MATCAP] = "_SphereAdd",
    [SCRIM_TEXTURE_RIM] = "_RimTexture",
    [SCRIM_TEXTURE_OUTLINE_WIDTH] = "_OutlineWidthTexture",
    [SCRIM_TEXTURE_UV_SPEED] = "_UvAnimMaskTexture",
};

// Where Unity queues each kind of blended surface by default, and the last place that it has.
static const float CLEAR_QUEUE = 3000, CLEAR_WITH_DEPTH_QUEUE = 2501, LAST_QUEUE = 5000;
// It keeps sums and products of the file's numbers finite.
static const float LARGEST = 1e9f;

static const ScrimVec4 BLACK = {0, 0, 0, 1}, WHITE = {1, 1, 1, 1};

typedef struct Properties {
    GltfReader *reader;
    const json_t *source, *floats, *vectors, *textures;
} Properties;

static float number(const Properties *from, const char *key, float fallback) {
    return scrim_clamp(gltf_number(from->reader, from->floats, key, fallback), -LARGEST, LARGEST);
}

static float share(const Properties *from, const char *key, float fallback) {
    return gltf_share(from->reader, from->floats, key, fallback);
}

static int choice(const Properties *from, const char *key, int fallback, int last) {
    return (int)scrim_clamp(number(from, key, (float)fallback), 0, (float)last);
}

/// Some exporters leave out a colour's alpha.
static ScrimVec4 vector(const Properties *from, const char *key, ScrimVec4 fallback) {
    float parts[4] = {fallback.x, fallback.y, fallback.z, fallback.w};
    int count = gltf_length(gltf_array(from->reader, from->vectors, key)) == 3 ? 3 : 4;
    gltf_numbers(from->reader, from->vectors, key, count, parts);
    for (int part = 0; part < 4; part++) {
        parts[part] = scrim_clamp(parts[part], -LARGEST, LARGEST);
    }
    return (ScrimVec4){parts[0], parts[1], parts[2], parts[3]};
}

static float decode(float stored) {
    return (float)image_decode_srgb(scrim_clamp(stored, 0, 1));
}

static ScrimVec3 color(const Properties *from, const char *key, ScrimVec4 fallback) {
    ScrimVec4 stored = vector(from, key, fallback);
    return scrim_vec3(decode(stored.x), decode(stored.y), decode(stored.z));
}

/// An offset and then a scale. The main texture's serves for all but the matcap.
static ScrimVec4 tiling(const Properties *from) {
    return vector(from, "_MainTex", (ScrimVec4){0, 0, 1, 1});
}

static ScrimTexture read_texture(const Properties *from, int slot) {
    ScrimTexture texture =
        gltf_read_plain_texture(from->reader, from->textures, TEXTURE_KEYS[slot]);
    if (texture.image && slot != SCRIM_TEXTURE_MATCAP) {
        ScrimVec4 tiles = tiling(from);
        texture.u_axis.x = tiles.z;
        texture.v_axis.y = tiles.w;
        texture.uv_origin = (ScrimVec2){tiles.x, 1 - tiles.w - tiles.y};
    }
    return texture;
}

static ScrimMaterial read_base(const Properties *from, Blending blending) {
    ScrimMaterial material = scrim_material_default();
    material.color = color(from, "_Color", WHITE);
    material.alpha = scrim_clamp(vector(from, "_Color", WHITE).w, 0, 1);
    material.textures[SCRIM_TEXTURE_COLOR] = read_texture(from, SCRIM_TEXTURE_COLOR);
    material.alpha_cutoff = number(from, "_Cutoff", material.alpha_cutoff);
    material.alpha_mode = blending == CUT_OUT ? SCRIM_ALPHA_MASK : SCRIM_ALPHA_OPAQUE;
    if (blending == CLEAR || blending == CLEAR_WITH_DEPTH) {
        float usual = blending == CLEAR ? CLEAR_QUEUE : CLEAR_WITH_DEPTH_QUEUE;
        float queue = gltf_number(from->reader, from->source, "renderQueue", -1);
        material.alpha_mode = SCRIM_ALPHA_BLEND;
        material.hiding = blending == CLEAR ? SCRIM_HIDES_NOWHERE : SCRIM_HIDES_EVERYWHERE;
        material.queue = queue < 0 ? 0 : (int)(scrim_min(queue, LAST_QUEUE) - usual);
    }
    return material;
}

/// Where the editor's own setting is missing, the keywords that follow from it tell.
static Blending read_blending(const Properties *from) {
    const json_t *keywords = gltf_object(from->reader, from->source, "keywordMap");
    Blending implied = gltf_flag(from->reader, keywords, "_ALPHATEST_ON") ? CUT_OUT : OPAQUE;
    if (gltf_flag(from->reader, keywords, "_ALPHABLEND_ON")) {
        implied = number(from, "_ZWrite", 0) > 0 ? CLEAR_WITH_DEPTH : CLEAR;
    }
    return choice(from, "_BlendMode", implied, CLEAR_WITH_DEPTH);
}

static void read_lighting(const Properties *from, ScrimToon *toon) {
    // The old numbers give the cosines at which the light starts and is full. The new ones give
    // the middle of that span and what is left of 1 by half of its width.
    float start = scrim_clamp(number(from, "_ShadeShift", 0), -1, 1);
    float full = scrim_lerp(1, start, share(from, "_ShadeToony", 0.9f));
    toon->shade_shift = -(start + full) / 2;
    toon->sharpness = 1 - (full - start) / 2;
    toon->shade = color(from, "_ShadeColor", (ScrimVec4){0.97f, 0.81f, 0.86f, 1});
    toon->evenness = 1 - share(from, "_IndirectLightIntensity", 0.1f);
    toon->matcap = scrim_vec3(1, 1, 1);
    toon->rim = color(from, "_RimColor", BLACK);
    toon->rim_power = number(from, "_RimFresnelPower", 1);
    toon->rim_lift = number(from, "_RimLift", 0);
    // One number now governs the rim and the matcap. At the old default, hair would glow at night.
    toon->rim_lighting = 1;
}

static void read_outline(const Properties *from, ScrimToon *toon) {
    toon->outline_mode = choice(from, "_OutlineWidthMode", 0, SCRIM_OUTLINE_SCREEN);
    // It is in hundredths of a metre, or of half the picture's height.
    float unit = toon->outline_mode == SCRIM_OUTLINE_SCREEN ? 0.005f : 0.01f;
    toon->outline_width = unit * scrim_max(number(from, "_OutlineWidth", 0), 0);
    toon->outline_reach = scrim_max(number(from, "_OutlineScaledMaxDistance", 1), 0);
    toon->outline = color(from, "_OutlineColor", BLACK);
    toon->outline_lighting =
        choice(from, "_OutlineColorMode", 0, 1) ? share(from, "_OutlineLightingMix", 1) : 0;
}

/// The old shader scrolls after it tiles, and the new one before.
static float before_tiling(float speed, float scale) {
    return fabsf(scale) > 1 / LARGEST ? speed / scale : 0;
}

static ScrimMaterial read_toon(const Properties *from) {
    enum { CULLS_BACK = 2 };
    ScrimMaterial material = read_base(from, read_blending(from));
    material.is_toon = true;
    material.double_sided = choice(from, "_CullMode", CULLS_BACK, CULLS_BACK) != CULLS_BACK;
    material.normal_scale = number(from, "_BumpScale", 1);
    // Unity keeps colours that may be brighter than white as linear ones.
    ScrimVec4 glow = vector(from, "_EmissionColor", BLACK);
    material.emissive = scrim_vec3_max(scrim_vec3(glow.x, glow.y, glow.z), scrim_vec3(0, 0, 0));
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        if (TEXTURE_KEYS[slot]) {
            material.textures[slot] = read_texture(from, slot);
        }
    }
    // The old shader kept the shade from outshining the lit colour, which hid a missing texture.
    if (!material.textures[SCRIM_TEXTURE_SHADE].image) {
        material.textures[SCRIM_TEXTURE_SHADE] = material.textures[SCRIM_TEXTURE_COLOR];
    }
    read_lighting(from, &material.toon);
    read_outline(from, &material.toon);
    material.toon.uv_scroll.x = before_tiling(number(from, "_UvAnimScrollX", 0), tiling(from).z);
    material.toon.uv_scroll.y = before_tiling(-number(from, "_UvAnimScrollY", 0), tiling(from).w);
    material.toon.uv_spin = 2 * (float)SCRIM_PI * number(from, "_UvAnimRotation", 0);
    return material;
}

void gltf_read_vrm0_material(GltfReader *reader, int index, ScrimMaterial *material) {
    const json_t *vrm = gltf_extension(reader, reader->root, "VRM");
    const json_t *source = json_array_get(gltf_array(reader, vrm, "materialProperties"), index);
    const char *shader = gltf_text(reader, source, "shader");
    if (!shader) {
        return;
    }
    Properties from = {reader, source, gltf_object(reader, source, "floatProperties"),
                       gltf_object(reader, source, "vectorProperties"),
                       gltf_object(reader, source, "textureProperties")};
    int unlit = scrim_names_find(UNLIT_SHADERS, shader);
    if (unlit >= 0) {
        bool double_sided = material->double_sided;
        *material = read_base(&from, unlit);
        material->unlit = true;
        material->double_sided = double_sided;
    } else if (strcmp(shader, "VRM/MToon") == 0) {
        *material = read_toon(&from);
    }
}
