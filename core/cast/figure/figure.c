/// Puts the figure together, and chooses its materials.
#include "assembly.h"
#include "morphs.h"
#include "outfit.h"
#include "paint.h"

typedef enum FacePart { FACE_SKIN, FACE_FEATURES, FACE_LID_SHADOW } FacePart;

typedef struct Maker {
    const ScrimFigureDef *def;
    Anatomy anatomy;
    Face face;
    Assembly assembly;
    Shell resting_skin;
} Maker;

ScrimFigureDef scrim_figure_def_default(ScrimFigureBody body) {
    static const ScrimFigureDef DEFS[] = {
        {.body = SCRIM_FIGURE_WOMAN,
         .hair = SCRIM_FIGURE_BOB,
         .outfit = SCRIM_FIGURE_BODICE,
         .height = 1.7f,
         .build = 0.4f,
         .skin = {0.72f, 0.44f, 0.31f},
         .eyes = {0.06f, 0.16f, 0.11f},
         .hair_color = {0.14f, 0.036f, 0.016f},
         .top = {0.015f, 0.11f, 0.125f},
         .shirt = {0.78f, 0.73f, 0.64f},
         .trousers = {0.035f, 0.035f, 0.05f},
         .shoes = {0.11f, 0.045f, 0.02f}},
        {.body = SCRIM_FIGURE_MAN,
         .hair = SCRIM_FIGURE_SHORT,
         .outfit = SCRIM_FIGURE_WAISTCOAT,
         .height = 1.82f,
         .build = 0.4f,
         .skin = {0.45f, 0.25f, 0.13f},
         .eyes = {0.15f, 0.065f, 0.02f},
         .hair_color = {0.03f, 0.02f, 0.017f},
         .top = {0.16f, 0.025f, 0.035f},
         .shirt = {0.74f, 0.74f, 0.72f},
         .trousers = {0.04f, 0.055f, 0.085f},
         .shoes = {0.09f, 0.04f, 0.02f}},
    };
    return DEFS[body];
}

static ScrimMaterial material_of(const char *name, ScrimShading shading, ScrimVec3 color,
                                 float roughness, float specular) {
    ScrimMaterial material = scrim_material_default();
    scrim_material_shade(&material, shading);
    material.name = name;
    material.color = color;
    material.metallic = 0;
    material.roughness = roughness;
    material.specular = specular;
    return material;
}

static ScrimMaterial skin_material(const ScrimFigureDef *def) {
    ScrimMaterial skin = material_of("skin", SCRIM_SHADING_SKIN, def->skin, 0.52f, 0.7f);
    // A drawn face is softer than a real one.
    skin.scatter = 0.0022f;
    skin.pores = 0;
    // Fine down, which catches light at the edges.
    skin.sheen = scrim_vec3_multiply(def->skin, scrim_vec3(0.25f, 0.16f, 0.14f));
    skin.sheen_roughness = 0.6f;
    return skin;
}

/// Lays the front and the back side by side, each as seen from the front.
static void unwrap(Shell *shell) {
    Shell flat = {.failed = shell->failed};
    int *copies = scrim_allocate(2 * shell->vertices.count, sizeof(int));
    for (int triangle = 0; copies && triangle < shell->triangles.count; triangle++) {
        const int *corners = shell->triangles.items[triangle].corners;
        const ShellVertex *vertices = shell->vertices.items;
        int is_back = vertices[corners[0]].normal.z + vertices[corners[1]].normal.z +
                          vertices[corners[2]].normal.z <
                      0;
        int made[3];
        for (int corner = 0; corner < 3; corner++) {
            ShellVertex vertex = vertices[corners[corner]];
            int *copy = &copies[2 * corners[corner] + is_back];
            vertex.uv = (ScrimVec2){0.25f + 0.5f * (float)is_back + vertex.position.x / 3,
                                    1 - vertex.position.y / MODELLED_HEIGHT};
            *copy = *copy ? *copy : 1 + scrim_shell_add_vertex(&flat, vertex);
            made[corner] = *copy - 1;
        }
        scrim_shell_add_triangle(&flat, made[0], made[1], made[2]);
    }
    flat.failed = flat.failed || !copies;
    scrim_free(copies);
    scrim_shell_free(shell);
    *shell = flat;
}

static bool add_body(Maker *maker) {
    const ScrimVec3 white = {1, 1, 1};
    const ScrimVec3 brass = {0.85f, 0.6f, 0.26f};
    ScrimMaterial materials[STUFF_COUNT] = {
        [STUFF_SKIN] = skin_material(maker->def),
        [STUFF_CLOTH] = material_of("cloth", SCRIM_SHADING_FABRIC, white, 0.85f, 0.3f),
        [STUFF_LEATHER] = material_of("leather", SCRIM_SHADING_STANDARD, white, 0.42f, 0.8f),
        [STUFF_METAL] = material_of("metal", SCRIM_SHADING_STANDARD, brass, 0.4f, 1)};
    materials[STUFF_CLOTH].sheen = scrim_vec3(0.06f, 0.06f, 0.06f);
    materials[STUFF_METAL].metallic = 0.8f;
    Shell shells[STUFF_COUNT] = {0};
    scrim_outfit_tailor(&maker->anatomy, maker->def, shells);
    materials[STUFF_SKIN].skin_masks = scrim_paint_body_masks(&maker->assembly.model->arena);
    ScrimTexture *folds = &materials[STUFF_CLOTH].textures[SCRIM_TEXTURE_NORMAL];
    *folds = scrim_paint_folds(&maker->anatomy, maker->def->outfit, &maker->assembly.model->arena);
    bool is_whole = materials[STUFF_SKIN].skin_masks.image && folds->image;
    for (int stuff = 0; stuff < STUFF_COUNT; stuff++) {
        scrim_shell_mirror(&shells[stuff]);
        unwrap(&shells[stuff]);
        is_whole &= scrim_assembly_add(&maker->assembly, &shells[stuff], HOLDER_BODY, BINDING_BODY,
                                       materials[stuff]) != NULL;
    }
    return is_whole;
}

static Shell make_face_part(const Maker *maker, FacePart part, const Expression *expression) {
    Shell shell =
        part == FACE_SKIN       ? scrim_face_skin(&maker->face, expression, &maker->resting_skin)
        : part == FACE_FEATURES ? scrim_face_features(&maker->face, expression, maker->def)
                                : scrim_face_lid_shadow(&maker->face, expression);
    if (part == FACE_SKIN) {
        Shell ear = scrim_face_ear(&maker->face);
        scrim_shell_absorb(&shell, &ear);
    }
    scrim_shell_mirror(&shell);
    return shell;
}

static bool add_face_part(Maker *maker, FacePart part, ScrimMaterial material) {
    Assembly *assembly = &maker->assembly;
    Shell shell = make_face_part(maker, part, &(Expression){0});
    ScrimMesh *mesh = scrim_assembly_add(assembly, &shell, HOLDER_FACE,
                                         part == FACE_SKIN ? BINDING_BODY : BINDING_HEAD, material);
    ScrimMorph *morphs = SCRIM_NEW(&assembly->model->arena, ScrimMorph, MORPH_COUNT);
    if (!mesh || !morphs) {
        return false;
    }
    mesh->morphs = morphs;
    mesh->morph_count = MORPH_COUNT;
    for (int index = 0; index < MORPH_COUNT; index++) {
        const Expression *expression = &SCRIM_FIGURE_MORPHS[index];
        shell = make_face_part(maker, part, expression);
        if (!scrim_assembly_morph(assembly, mesh, &shell, expression->only_side, &morphs[index])) {
            return false;
        }
    }
    return true;
}

static bool add_face(Maker *maker) {
    ScrimModel *model = maker->assembly.model;
    model->weight_names = SCRIM_FIGURE_MORPH_NAMES;
    model->rest_weights = SCRIM_NEW(&model->arena, float, MORPH_COUNT);
    model->weight_count = maker->assembly.nodes[HOLDER_FACE].weight_count = MORPH_COUNT;

    ScrimMaterial skin = skin_material(maker->def);
    skin.textures[SCRIM_TEXTURE_COLOR] = scrim_paint_face(&maker->face, maker->def, &model->arena);
    skin.skin_masks = scrim_paint_head_masks(&model->arena);
    ScrimMaterial features =
        material_of("features", SCRIM_SHADING_STANDARD, scrim_vec3(1, 1, 1), 0.6f, 0.1f);
    ScrimMaterial shadow = features;
    features.double_sided = true;
    shadow.alpha_mode = SCRIM_ALPHA_BLEND;
    skin.textures[SCRIM_TEXTURE_METALLIC_ROUGHNESS] =
        scrim_paint_gloss(&maker->face, &model->arena);
    maker->resting_skin = scrim_face_skin(&maker->face, &(Expression){0}, NULL);
    return model->rest_weights && !maker->resting_skin.failed &&
           skin.textures[SCRIM_TEXTURE_METALLIC_ROUGHNESS].image &&
           skin.textures[SCRIM_TEXTURE_COLOR].image && skin.skin_masks.image &&
           add_face_part(maker, FACE_SKIN, skin) && add_face_part(maker, FACE_FEATURES, features) &&
           add_face_part(maker, FACE_LID_SHADOW, shadow);
}

static bool add_eyes(Maker *maker) {
    Assembly *assembly = &maker->assembly;
    ScrimMaterial eye = material_of("eyes", SCRIM_SHADING_EYE, scrim_vec3(1, 1, 1), 0.1f, 0.5f);
    eye.textures[SCRIM_TEXTURE_COLOR] = scrim_paint_iris(maker->def, &assembly->model->arena);
    Shell shell = scrim_face_eye();
    scrim_shell_mirror(&shell);
    return scrim_assembly_add(assembly, &shell, HOLDER_EYES, BINDING_EYE, eye) &&
           eye.textures[SCRIM_TEXTURE_COLOR].image;
}

static bool add_hair(Maker *maker) {
    ScrimVec3 color =
        scrim_vec3_min(scrim_vec3_scale(maker->def->hair_color, 1.1f), scrim_vec3(1, 1, 1));
    ScrimMaterial hair = material_of("hair", SCRIM_SHADING_HAIR, color, 0.35f, 0.7f);
    hair.grain = SCRIM_GRAIN_V;
    hair.textures[SCRIM_TEXTURE_COLOR] = scrim_paint_strands(&maker->assembly.model->arena);
    // Gloss on the inside of the hair would reflect a sky that it cannot see, and look grey.
    ScrimMaterial shaded = hair;
    shaded.specular = shaded.translucency = 0;
    ScrimMaterial cap = maker->def->hair == SCRIM_FIGURE_CLOSE ? hair : shaded;
    cap.alpha_mode = SCRIM_ALPHA_MASK;
    Locks locks = scrim_face_locks(&maker->face, maker->def);
    Shell scalp = scrim_face_scalp(&maker->face, maker->def);
    Shell *shells[] = {&locks.lit, &locks.shaded, &scalp};
    const ScrimMaterial materials[] = {hair, shaded, cap};
    bool is_whole = hair.textures[SCRIM_TEXTURE_COLOR].image != NULL;
    for (int i = 0; i < SCRIM_COUNT(shells); i++) {
        is_whole &= scrim_assembly_add(&maker->assembly, shells[i], HOLDER_HAIR, BINDING_HEAD,
                                       materials[i]) != NULL;
    }
    return is_whole;
}

ScrimModel *scrim_figure_create(const ScrimFigureDef *def, const char *name, ScrimError *error) {
    ScrimModel *model = scrim_model_create(name, error);
    if (!model) {
        return NULL;
    }
    Maker maker = {.def = def};
    scrim_anatomy_shape(&maker.anatomy, def);
    scrim_face_shape(&maker.face, &maker.anatomy, def);
    maker.assembly = (Assembly){
        .model = model, .anatomy = &maker.anatomy, .scale = def->height / MODELLED_HEIGHT};
    bool is_whole = scrim_assembly_rig(&maker.assembly) && add_body(&maker) && add_face(&maker) &&
                    add_eyes(&maker) && add_hair(&maker);
    scrim_shell_free(&maker.resting_skin);
    if (is_whole || SCRIM_FAIL_MEMORY(error)) {
        return model;
    }
    scrim_model_destroy(model);
    return NULL;
}
