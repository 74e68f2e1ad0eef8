#include "paint.h"

/// The part of the chart that the face's paint covers. It is white at the edges but the middle.
static const float PAINT_WIDTH = 0.08f, PAINT_TOP = 0.045f, PAINT_BOTTOM = -0.115f;
/// Edges are this soft, which is a little over a texel.
static const float CRISP = 0.0003f;

typedef struct Sitter {
    const Face *face;
    const ScrimFigureDef *def;
} Sitter;

/// The sRGB curve to within a step, from square roots, which are exact and quick (Ian Taylor's
/// fit).
static float encode(float light) {
    float root = sqrtf(light), fourth = sqrtf(root);
    float curve = 0.662002687f * root + 0.684122060f * fourth - 0.323583601f * sqrtf(fourth) -
                  0.0225411470f * light;
    return light < 0.0031308f ? 12.92f * light : curve;
}

ScrimTexture scrim_paint(Canvas canvas, ScrimArena *arena) {
    ScrimImage *image = SCRIM_NEW(arena, ScrimImage, 1);
    uint8_t *pixels = SCRIM_NEW(arena, uint8_t, 4 * canvas.width * canvas.height);
    if (!image || !pixels) {
        return (ScrimTexture){0};
    }
    *image = (ScrimImage){scrim_unique_id(), canvas.width, canvas.height, pixels};
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            ScrimVec4 color =
                canvas.paint(canvas.context, (ScrimVec2){((float)x + 0.5f) / (float)canvas.width,
                                                         ((float)y + 0.5f) / (float)canvas.height});
            const float channels[4] = {color.x, color.y, color.z, color.w};
            for (int channel = 0; channel < 4; channel++) {
                float value = scrim_clamp(channels[channel], 0, 1);
                *pixels++ = (uint8_t)(255 * (canvas.is_linear || channel == 3 || value == 1
                                                 ? value
                                                 : encode(value)) +
                                      0.5f);
            }
        }
    }
    return (ScrimTexture){.image = image,
                          .wrap_u = canvas.mirrors ? SCRIM_WRAP_MIRROR : SCRIM_WRAP_CLAMP,
                          .wrap_v = SCRIM_WRAP_CLAMP,
                          .uv_set = canvas.uv_set,
                          .u_axis = {1, 0},
                          .v_axis = {0, 1}};
}

static ScrimVec4 opaque(ScrimVec3 color) {
    return (ScrimVec4){color.x, color.y, color.z, 1};
}

/// Lays a see-through colour over another.
static ScrimVec3 glaze(ScrimVec3 color, float red, float green, float blue, float strength) {
    return scrim_vec3_lerp(color, scrim_vec3_multiply(color, scrim_vec3(red, green, blue)),
                           strength);
}

static ScrimVec2 painted_place(ScrimVec2 uv) {
    return (ScrimVec2){uv.x * PAINT_WIDTH, scrim_lerp(PAINT_TOP, PAINT_BOTTOM, uv.y)};
}

static float within_lips(const Face *face, ScrimVec2 place) {
    float above = place.y - scrim_face_lip_line(face, place.x);
    float height =
        above > 0 ? scrim_face_upper_lip(face, place.x) : scrim_face_lower_lip(face, place.x);
    float soft = by_body(face, 0.0007f, 0.0012f) * (above > 0 ? 1 : 1.7f);
    return ramp(soft, -soft, fabsf(above) - height) * ramp(1, 0.72f, place.x / MOUTH_CORNER);
}

static ScrimVec3 paint_lips(const Face *face, ScrimVec2 place, ScrimVec3 color) {
    float above = place.y - scrim_face_lip_line(face, place.x), away = fabsf(above);
    float within = within_lips(face, place);
    color = glaze(color, 0.8f, 0.35f, 0.44f, within * by_body(face, 0.88f, 0.5f));
    color = glaze(color, 0.8f, 0.6f, 0.62f, within * (above > 0 ? 0.6f : bell(away / 0.005f)));
    float line = bell(away / 0.0011f) * ramp(MOUTH_CORNER + 0.002f, MOUTH_CORNER, place.x);
    color = glaze(color, 0.35f, 0.2f, 0.2f, 0.85f * line);
    color = glaze(color, 0.6f, 0.45f, 0.42f,
                  spot(place, MOUTH_CORNER, place.y - above + 0.0003f, 0.003f, 0.0028f));
    return glaze(color, 0.96f, 0.86f, 0.84f, spot(place, 0, MOUTH_LINE - 0.013f, 0.018f, 0.006f));
}

static ScrimVec3 paint_lids(const Face *face, ScrimVec2 place, ScrimVec3 color) {
    float across = (place.x - EYE_INNER) / (EYE_OUTER - EYE_INNER);
    float above = place.y - scrim_face_upper_lid(face, place.x);
    float below = scrim_face_lower_lid(face, place.x) - place.y;
    color = glaze(color, 0.84f, 0.65f, 0.65f,
                  by_body(face, 0.9f, 0.55f) * spot(place, 0.037f, 0.005f, 0.027f, 0.015f));
    float crease = by_body(face, 0.0040f, 0.0028f) * (1 - 0.5f * squared(1.4f * across - 0.9f));
    color = glaze(color, 0.62f, 0.5f, 0.48f,
                  bell((above - crease) / 0.0012f) * ramp(-0.02f, 0.25f, across) *
                      ramp(1.1f, 0.8f, across));
    float span = ramp(-0.05f, 0.1f, across) * ramp(1.06f, 0.98f, across);
    if (above > below) {
        return glaze(color, 0.16f, 0.12f, 0.12f,
                     span * ramp(-0.1f, 0.3f, across) * ramp(0.0008f, 0.0002f, above));
    }
    float lashes = scrim_lerp(0.3f, by_body(face, 0.95f, 0.6f), ramp(0.15f, 0.9f, across));
    return glaze(color, 0.2f, 0.14f, 0.14f, span * lashes * ramp(0.0013f, 0.0002f, below));
}

static ScrimVec3 paint_brow(const Sitter *sitter, ScrimVec2 place, ScrimVec3 color) {
    const Face *face = sitter->face;
    float along = (place.x - 0.0115f) / by_body(face, 0.047f, 0.048f);
    float rise = smooth_min(along, 0.66f - 1.5f * (along - 0.66f), by_body(face, 1.1f, 0.8f));
    float middle = by_body(face, 0.0188f, 0.0175f) + by_body(face, 0.0085f, 0.0055f) * rise;
    float thickness = by_body(face, 0.0024f, 0.0033f) * (1 - 0.9f * squared(along) * fabsf(along));
    // Hairs stand up at the inner end, and lie along the rest.
    float hairs = ripple(2200 * (place.y - middle - 0.011f * along / (0.35f + fabsf(along))), 3);
    float inside = thickness - fabsf(place.y - middle) + 0.0004f * (hairs - 0.5f);
    float cover = ramp(-2 * CRISP, 2.5f * CRISP, inside) * ramp(-0.05f, 0.14f, along) *
                  ramp(1.02f, 0.9f, along) * (0.9f + 0.1f * hairs);
    ScrimVec3 hair = sitter->def->hair_color, skin = sitter->def->skin;
    return glaze(color, scrim_min(0.5f * hair.x / (skin.x + 0.01f), 0.4f),
                 scrim_min(0.5f * hair.y / (skin.y + 0.01f), 0.36f),
                 scrim_min(0.5f * hair.z / (skin.z + 0.01f), 0.34f), cover);
}

static ScrimVec4 paint_face(const void *context, ScrimVec2 uv) {
    const Sitter *sitter = context;
    const Face *face = sitter->face;
    ScrimVec2 place = painted_place(uv);
    float warmth = by_body(face, 0.8f, 0.4f) * spot(place, 0.043f, -0.031f, 0.034f, 0.03f) +
                   0.6f * spot(place, 0, -0.029f, 0.018f, 0.02f) +
                   0.25f * spot(place, 0, -0.09f, 0.02f, 0.015f);
    ScrimVec3 color = glaze(scrim_vec3(1, 1, 1), 1, 0.74f, 0.76f, warmth);
    float nostril = by_body(face, -0.0372f, -0.0395f);
    color = glaze(color, 1, 0.8f, 0.76f, spot(place, 0.003f, nostril - 0.001f, 0.016f, 0.005f));
    color = glaze(color, 0.5f, 0.26f, 0.24f,
                  spot(place, by_body(face, 0.0052f, 0.0064f), nostril, 0.0038f, 0.0018f));
    if (fabsf(place.y - MOUTH_LINE) < 0.02f) {
        color = paint_lips(face, place, color);
    }
    if (place.y > -0.012f) {
        color = paint_brow(sitter, place, paint_lids(face, place, color));
    }
    return opaque(color);
}

ScrimTexture scrim_paint_face(const Face *face, const ScrimFigureDef *def, ScrimArena *arena) {
    return scrim_paint(
        (Canvas){384, 768, .uv_set = 1, .paint = paint_face, .context = &(Sitter){face, def}},
        arena);
}

static ScrimVec4 paint_gloss(const void *context, ScrimVec2 uv) {
    ScrimVec2 place = painted_place(uv);
    float shine = by_body(context, 0.45f, 0.25f) * within_lips(context, place) +
                  0.22f * spot(place, 0, -0.024f, 0.012f, 0.024f) +
                  0.12f * spot(place, 0.04f, -0.02f, 0.026f, 0.016f);
    return (ScrimVec4){1, 1 - shine, 1, 1};
}

ScrimTexture scrim_paint_gloss(const Face *face, ScrimArena *arena) {
    return scrim_paint(
        (Canvas){64, 128, .is_linear = true, .uv_set = 1, .paint = paint_gloss, .context = face},
        arena);
}

ScrimVec2 scrim_paint_face_uv(ScrimVec2 chart_uv) {
    ScrimVec2 place = chart_place(chart_uv);
    return (ScrimVec2){fabsf(place.x) / PAINT_WIDTH,
                       (PAINT_TOP - place.y) / (PAINT_TOP - PAINT_BOTTOM)};
}

static ScrimVec4 paint_head_masks(const void *context, ScrimVec2 uv) {
    (void)context;
    ScrimVec2 place = chart_place(uv);
    place.x = fabsf(place.x);
    float dry =
        spot(place, 0.033f, 0.004f, 0.036f, 0.03f) + spot(place, 0, MOUTH_LINE, 0.04f, 0.02f);
    float bare =
        ramp(0.12f, 0.1f, place.x + 0.2f * scrim_max(place.y, 0)) * ramp(0.08f, 0.06f, place.y);
    // A core on the cheekbone, in a wide flush. The core alone would look like rouge.
    float cheek = 0.5f * spot(place, 0.044f, -0.03f, 0.042f, 0.032f) +
                  0.5f * spot(place, 0.052f, -0.034f, 0.062f, 0.065f) * ramp(0, 0.035f, place.x);
    float moist = 1 - 0.25f * ramp(0.015f, 0.04f, place.x) * ramp(0.02f, -0.01f, place.y);
    return (ScrimVec4){
        cheek * ramp(0.9f, 0.1f, dry), 3 * spot(place, 0.14f, -0.015f, 0.032f, 0.048f),
        1.2f * spot(place, 0, -0.029f, 0.021f, 0.022f),
        moist * scrim_max(bare, ramp(-0.06f, -0.08f, place.y)) * ramp(0.4f, 0.1f, dry)};
}

ScrimTexture scrim_paint_head_masks(ScrimArena *arena) {
    return scrim_paint((Canvas){192, 128, .is_linear = true, .paint = paint_head_masks}, arena);
}

static ScrimVec4 paint_body_masks(const void *context, ScrimVec2 uv) {
    (void)context;
    // Most at the neck and chest, and none on the hands.
    return (ScrimVec4){0, 0, 0, ramp(0.42f, 0.2f, uv.y)};
}

ScrimTexture scrim_paint_body_masks(ScrimArena *arena) {
    return scrim_paint((Canvas){4, 32, .is_linear = true, .paint = paint_body_masks}, arena);
}

static ScrimVec4 paint_iris(const void *context, ScrimVec2 uv) {
    const ScrimFigureDef *def = context;
    ScrimVec2 place = {uv.x - 0.5f, 0.5f - uv.y};
    float size = def->body == SCRIM_FIGURE_MAN ? 0.37f : 0.41f;
    float out = sqrtf(squared(place.x) + squared(place.y)) / size;
    float turn = (float)scrim_atan2(place.x, -place.y);
    float fibres = 0.6f * ripple(16 * turn, 1) + 0.4f * ripple(37 * turn + 2 * out, 2);
    // Light that enters from above pools in the bottom of the iris.
    float glow = 0.75f + 1.3f * spot(place, 0.04f, -0.24f, 0.34f, 0.26f);
    ScrimVec3 color = scrim_vec3_scale(def->eyes, glow * (0.6f + 0.8f * fibres));
    color = glaze(color, 1.3f, 0.85f, 0.45f, ramp(0.72f, 0.45f, out + 0.15f * fibres));
    color = scrim_vec3_scale(color, 1 - 0.85f * ramp(0.74f, 0.98f, out));
    color = scrim_vec3_lerp(color, scrim_vec3(0.003f, 0.003f, 0.004f), ramp(0.48f, 0.42f, out));
    return opaque(scrim_vec3_lerp(color, scrim_vec3(0.8f, 0.77f, 0.74f), ramp(0.97f, 1.05f, out)));
}

ScrimTexture scrim_paint_iris(const ScrimFigureDef *def, ScrimArena *arena) {
    return scrim_paint((Canvas){160, 160, .paint = paint_iris, .context = def}, arena);
}

static ScrimVec4 paint_strands(const void *context, ScrimVec2 uv) {
    (void)context;
    float drift = uv.x + 0.006f * ripple(5 * uv.y + 9 * uv.x, 4);
    float light = 0.5f + 0.28f * ripple(40 * drift, 5) + 0.22f * ripple(110 * drift, 6);
    return (ScrimVec4){light, light, light,
                       0.5f + 5 * (uv.y - 0.075f - 0.018f * ripple(110 * drift, 6))};
}

ScrimTexture scrim_paint_strands(ScrimArena *arena) {
    return scrim_paint((Canvas){256, 96, .mirrors = true, .paint = paint_strands}, arena);
}
