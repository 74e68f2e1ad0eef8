// The colour of skin, which tells it from the hair and clothes that share its mesh.
#include "survey.h"

ScrimSwatch scrim_swatch_of(const Bust *bust, const Corner *corner) {
    const ScrimMesh *mesh = bust->model->pieces[corner->piece].mesh;
    ScrimVec4 color = mesh->colors ? mesh->colors[corner->vertex] : (ScrimVec4){1, 1, 1, 1};
    ScrimSwatch swatch = {.tint = {color.x, color.y, color.z}};
    for (int set = 0; set < 2; set++) {
        swatch.uvs[set] = mesh->uvs[set] ? mesh->uvs[set][corner->vertex] : (ScrimVec2){0};
    }
    return swatch;
}

ScrimSwatch scrim_swatch_at(const Bust *bust, const Sight *sight) {
    ScrimSwatch sum = {0};
    for (int index = 0; index < 3; index++) {
        ScrimSwatch swatch = scrim_swatch_of(bust, &bust->corners[sight->corners[index]]);
        sum.tint = scrim_vec3_add_scaled(sum.tint, swatch.tint, sight->shares[index]);
        for (int set = 0; set < 2; set++) {
            sum.uvs[set].x += swatch.uvs[set].x * sight->shares[index];
            sum.uvs[set].y += swatch.uvs[set].y * sight->shares[index];
        }
    }
    return sum;
}

static int texel_at(float place, ScrimWrap wrap, int count) {
    if (wrap == SCRIM_WRAP_REPEAT) {
        place -= floorf(place);
    } else if (wrap == SCRIM_WRAP_MIRROR) {
        place = fabsf(place - 2 * roundf(place / 2));
    }
    return (int)scrim_clamp(place * (float)count, 0, (float)count - 1);
}

/// The sRGB curve, IEC 61966-2-1.
static float decode(uint8_t byte) {
    double value = byte / 255.0;
    return (float)(value <= 0.04045 ? value / 12.92 : scrim_pow((value + 0.055) / 1.055, 2.4));
}

static ScrimVec3 color_of(const ScrimSwatch *swatch, const ScrimMaterial *material) {
    ScrimVec3 color = scrim_vec3_multiply(swatch->tint, material->color);
    const ScrimTexture *map = &material->textures[SCRIM_TEXTURE_COLOR];
    if (!map->image) {
        return color;
    }
    ScrimVec2 uv = swatch->uvs[map->uv_set];
    int x = texel_at(map->uv_origin.x + uv.x * map->u_axis.x + uv.y * map->v_axis.x, map->wrap_u,
                     map->image->width);
    int y = texel_at(map->uv_origin.y + uv.x * map->u_axis.y + uv.y * map->v_axis.y, map->wrap_v,
                     map->image->height);
    const uint8_t *texel =
        map->image->pixels + 4 * ((size_t)y * (size_t)map->image->width + (size_t)x);
    return scrim_vec3_multiply(color,
                               scrim_vec3(decode(texel[0]), decode(texel[1]), decode(texel[2])));
}

// The swatch that is nearest to all the others, so that one on a scar or a painted fringe is
// passed over.
ScrimVec3 scrim_head_tone(const ScrimHeadSurvey *head, const ScrimMaterial *material) {
    ScrimVec3 colors[SCRIM_HEAD_SWATCHES], tone = material->color;
    float least = INFINITY;
    for (int index = 0; index < head->swatch_count; index++) {
        colors[index] = color_of(&head->swatches[index], material);
    }
    for (int index = 0; index < head->swatch_count; index++) {
        float sum = 0;
        for (int other = 0; other < head->swatch_count; other++) {
            sum += scrim_vec3_distance(colors[index], colors[other]);
        }
        if (sum < least) {
            least = sum;
            tone = colors[index];
        }
    }
    return tone;
}

static float log_ratio(float color, float tone) {
    return (float)scrim_log((color + 0.01) / (tone + 0.01));
}

// By ratios, which mean the same on dark skin as on light. `likeness` in masks.glsl does the same
// for each pixel.
bool scrim_corner_has_tone(const Bust *bust, const Corner *corner, ScrimVec3 tone) {
    ScrimSwatch swatch = scrim_swatch_of(bust, corner);
    ScrimVec3 color = color_of(&swatch, bust->model->pieces[corner->piece].material);
    ScrimVec3 ratio = {log_ratio(color.x, tone.x), log_ratio(color.y, tone.y),
                       log_ratio(color.z, tone.z)};
    float lighter = (ratio.x + ratio.y + ratio.z) / 3;
    return fabsf(lighter) < 1 &&
           scrim_vec3_distance(ratio, scrim_vec3(lighter, lighter, lighter)) < 0.4f;
}
