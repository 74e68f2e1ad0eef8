// The expressions and eyes of VRM 0.x, which are written in Unity's terms: weights are per cent,
// colours are sRGB, Z is turned round, and a texture's V points up.
#include "acting.h"
#include "materials.h"

#include <string.h>

// In the order of ScrimMaterialPart. VRM 0.x has no colour for a matcap.
static const char *const COLORS[] = {"_Color",    "_EmissionColor", "_ShadeColor", "_MatcapColor",
                                     "_RimColor", "_OutlineColor",  NULL};

/// The nodes that carry each mesh, as lists of the file's indices that end with -1.
typedef struct Carriers {
    int *first; ///< For each mesh.
    int *next;  ///< For each node.
} Carriers;

static bool find_carriers(GltfReader *reader, Carriers *carriers) {
    const json_t *nodes = gltf_list(reader, "nodes"), *meshes = gltf_list(reader, "meshes");
    carriers->first = GLTF_SCRATCH(reader, meshes, int, gltf_length(meshes));
    carriers->next = GLTF_SCRATCH(reader, nodes, int, gltf_length(nodes));
    if (!carriers->first || !carriers->next) {
        return false;
    }
    memset(carriers->first, -1, (size_t)gltf_length(meshes) * sizeof(int));
    for (int node = gltf_length(nodes) - 1; node >= 0; node--) {
        int mesh = gltf_index(reader, json_array_get(nodes, node), "mesh", meshes);
        if (mesh >= 0) {
            carriers->next[node] = carriers->first[mesh];
            carriers->first[mesh] = node;
        }
    }
    return !reader->failed;
}

static void read_morph_binds(GltfReader *reader, const json_t *group, Carriers carriers,
                             GltfBinds *binds) {
    const json_t *list = gltf_array_of_objects(reader, group, "binds");
    for (int index = 0; index < gltf_length(list); index++) {
        const json_t *bind = json_array_get(list, index);
        int mesh = gltf_index(reader, bind, "mesh", gltf_list(reader, "meshes"));
        int node = mesh >= 0 && gltf_has(reader, bind, "index") ? carriers.first[mesh] : -1;
        for (; node >= 0 && gltf_spend(reader, bind, sizeof *binds); node = carriers.next[node]) {
            gltf_bind_morph(reader, bind, reader->node_of_file[node],
                            gltf_number(reader, bind, "weight", 100) / 100, binds);
        }
    }
}

/// False for a property that Scrim's materials lack.
static bool bind_property(GltfReader *reader, int material, const char *property,
                          const float *value, GltfBinds *binds) {
    int color = scrim_names_find(COLORS, property);
    if (color >= 0) {
        float linear[3];
        for (int channel = 0; channel < 3; channel++) {
            bool is_linear = color == SCRIM_MATERIAL_EMISSIVE;
            linear[channel] = is_linear
                                  ? value[channel]
                                  : (float)image_decode_srgb(scrim_clamp(value[channel], 0, 1));
        }
        gltf_bind_material(reader, material, color,
                           (ScrimVec4){linear[0], linear[1], linear[2], value[3]}, binds);
        return true;
    }
    bool is_both = strcmp(property, "_MainTex_ST") == 0;
    bool is_u = is_both || strcmp(property, "_MainTex_ST_S") == 0;
    bool is_v = is_both || strcmp(property, "_MainTex_ST_T") == 0;
    if (is_u) {
        gltf_bind_material(reader, material, SCRIM_MATERIAL_U,
                           (ScrimVec4){value[0], value[2], 0, 0}, binds);
    }
    if (is_v) {
        gltf_bind_material(reader, material, SCRIM_MATERIAL_V,
                           (ScrimVec4){value[1], 1 - value[1] - value[3], 0, 0}, binds);
    }
    return is_u || is_v;
}

static void read_material_bind(GltfReader *reader, const json_t *bind, GltfBinds *binds) {
    const json_t *materials = gltf_list(reader, "materials");
    const char *name = gltf_text(reader, bind, "materialName");
    const char *property = gltf_text(reader, bind, "propertyName");
    float value[4];
    if (!name || !property || !gltf_numbers(reader, bind, "targetValue", 4, value) ||
        !gltf_spend(reader, bind, (uint64_t)gltf_length(materials) * sizeof *binds)) {
        return;
    }
    bool is_found = false;
    for (int material = 0; material < gltf_length(materials); material++) {
        const char *own = gltf_text(reader, json_array_get(materials, material), "name");
        if (!own || strcmp(own, name) != 0) {
            continue;
        }
        is_found = true;
        if (!bind_property(reader, material, property, value, binds)) {
            gltf_warn(reader, bind, "propertyName", "%.60s cannot be bound; it is left out",
                      property);
        }
    }
    if (!is_found) {
        gltf_warn(reader, bind, "materialName", "no material is named \"%.60s\"; it is left out",
                  name);
    }
}

static ScrimExpression read_group(GltfReader *reader, const json_t *group, Carriers carriers,
                                  GltfBinds *binds) {
    ScrimExpression expression = {.group = SCRIM_GROUP_NONE,
                                  .is_binary = gltf_flag(reader, group, "isBinary")};
    expression.name = expression.file_name =
        gltf_keep_text(reader, gltf_text(reader, group, "name"));
    const char *preset = gltf_text(reader, group, "presetName");
    bool is_custom = !preset || !preset[0] || strcmp(preset, "unknown") == 0;
    gltf_take_preset(reader, is_custom ? expression.name : preset, &expression);
    read_morph_binds(reader, group, carriers, binds);
    const json_t *list = gltf_array_of_objects(reader, group, "materialValues");
    for (int index = 0; index < gltf_length(list); index++) {
        read_material_bind(reader, json_array_get(list, index), binds);
    }
    gltf_keep_binds(reader, binds, &expression);
    return expression;
}

static ScrimRangeMap read_range(GltfReader *reader, const json_t *source, const char *key,
                                const ScrimEyes *eyes) {
    const json_t *map = gltf_object(reader, source, key);
    float output = gltf_number(reader, map, "yRange", eyes->use_expressions ? 1 : 10);
    return (ScrimRangeMap){gltf_number(reader, map, "xRange", 90), gltf_bounded(output)};
}

static void read_eyes(GltfReader *reader, const json_t *source) {
    ScrimEyes *eyes = source ? GLTF_KEEP(reader, source, ScrimEyes, 1) : NULL;
    if (!eyes) {
        return;
    }
    const json_t *offset = gltf_object(reader, source, "firstPersonBoneOffset");
    const char *type = gltf_text(reader, source, "lookAtTypeName");
    eyes->offset = scrim_vec3(gltf_bounded(gltf_number(reader, offset, "x", 0)),
                              gltf_bounded(gltf_number(reader, offset, "y", 0)),
                              -gltf_bounded(gltf_number(reader, offset, "z", 0)));
    // Exporters write zero where nobody has placed it.
    eyes->has_offset = scrim_vec3_length(eyes->offset) > 0;
    eyes->use_expressions = type && strcmp(type, "BlendShape") == 0;
    eyes->inner = read_range(reader, source, "lookAtHorizontalInner", eyes);
    eyes->outer = read_range(reader, source, "lookAtHorizontalOuter", eyes);
    eyes->down = read_range(reader, source, "lookAtVerticalDown", eyes);
    eyes->up = read_range(reader, source, "lookAtVerticalUp", eyes);
    reader->acting->eyes = eyes;
}

void gltf_read_blend_shapes(GltfReader *reader, const json_t *vrm, GltfBinds *binds) {
    const json_t *master = gltf_object(reader, vrm, "blendShapeMaster");
    const json_t *groups = gltf_array_of_objects(reader, master, "blendShapeGroups");
    int count = gltf_length(groups);
    gltf_within_limit(reader, groups, count, GLTF_MAX_EXPRESSIONS, "expressions");
    ScrimExpression *expressions = GLTF_KEEP(reader, groups, ScrimExpression, count);
    Carriers carriers;
    if (!expressions || !find_carriers(reader, &carriers)) {
        return;
    }
    for (int index = 0; index < count; index++) {
        expressions[index] = read_group(reader, json_array_get(groups, index), carriers, binds);
    }
    reader->acting->expressions = expressions;
    reader->acting->expression_count = count;
    read_eyes(reader, gltf_object(reader, vrm, "firstPerson"));
}
