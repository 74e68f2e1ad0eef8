// The draws of cloth that has a generated mesh.
#include "fitted.h"
#include "internal.h"

/// Of `color`, for a trim with no colour of its own.
static const float TRIM_SHADE = 0.45f;

enum { DRAW_CLOTH, DRAW_TRIM, DRAW_BORDER, DRAW_ORNAMENT };

static ScrimMaterial cloth_material(const ClothValues *values, ScrimVec3 color, int role) {
    ScrimFabric fabric =
        values->fabric >= 0
            ? scrim_fabric(values->fabric)
            : (ScrimFabric){.shading = SCRIM_SHADING_FABRIC, .roughness = 0.8f, .specular = 0.5f};
    ScrimMaterial material = scrim_material_default();
    scrim_material_shade(&material, fabric.shading);
    material.name = SCRIM_CLOTH_MATERIAL_NAMES[role];
    material.color = color;
    material.translucency = fabric.translucency;
    material.anisotropy = fabric.anisotropy;
    material.metallic = fabric.lustre;
    material.roughness = fabric.roughness;
    material.specular = fabric.specular;
    // Light that grazes the fibres passes through less dye, and so comes out paler.
    ScrimVec3 pale = {sqrtf(material.color.x), sqrtf(material.color.y), sqrtf(material.color.z)};
    material.sheen = scrim_vec3_scale(pale, fabric.sheen);
    material.sheen_roughness = 0.5f;
    material.double_sided = true;
    return material;
}

static bool add_draw(ScrimFrame *frame, ScrimDraw draw, int number, const ScrimMesh *mesh,
                     const ScrimMaterial *material) {
    if (!mesh) {
        return true;
    }
    draw.id += (uint64_t)number;
    draw.mesh = mesh;
    draw.material = *material;
    return SCRIM_PUSH(frame->draws, draw);
}

/// What a garment has beside its cloth, whose draw this is.
static bool add_fittings(ScrimStage *stage, ScrimFrame *frame, ScrimDraw draw, int object) {
    Scene *scene = &stage->scene;
    const ScrimGarment *garment = scrim_scene_record(scene, object)->cut->garment;
    const ObjectState *state = scrim_scene_object(scene, object);
    const ClothValues *values = &state->values.cloth;
    ScrimMaterial border = cloth_material(
        values,
        isnan(values->trim_color.x) ? scrim_vec3_scale(to_floats(values->color), TRIM_SHADE)
                                    : to_floats(values->trim_color),
        CLOTH_MATERIAL_TRIM);
    ScrimMaterial ornament = garment->ornament ? *garment->ornament_material : border;
    ornament.name = SCRIM_CLOTH_MATERIAL_NAMES[CLOTH_MATERIAL_ORNAMENT];
    border = scrim_stage_change_material(stage, object, -1, border);
    ornament = scrim_stage_change_material(stage, object, -1, ornament);
    if (!add_draw(frame, draw, DRAW_BORDER, garment->border, &border) ||
        !add_draw(frame, draw, DRAW_ORNAMENT, garment->ornament, &ornament)) {
        return false;
    }
    if (!garment->trim) {
        return true;
    }
    draw.place = state->place;
    ScrimAffine *joints = scrim_describe_joints(frame, &draw, garment->trim_joint_count);
    if (joints) {
        scrim_garment_skin_trim(
            garment, scrim_scene_pose(scene, scrim_scene_record(scene, object)->cut->actor),
            joints);
    }
    return joints && add_draw(frame, draw, DRAW_TRIM, garment->trim,
                              garment->trim_is_border ? &border : &draw.material);
}

static const ScrimMesh *find_mesh(ScrimStage *stage, Part *part, ScrimError *error) {
    if (part->cut->garment && part->cut->garment->mesh) {
        return part->cut->garment->mesh;
    }
    if (!part->mesh) {
        const ClothValues *made = &scrim_scene_record(&stage->scene, part->object)->values.cloth;
        ScrimTaper taper = {(float)made->radius.first, (float)made->radius.second};
        bool has_rings = made->fabric >= 0 && scrim_fabric(made->fabric).has_rings;
        ClothMeshOrder order = {&part->cut->shape, taper, has_rings};
        part->mesh = scrim_assets_cloth_mesh(stage->options.assets, &order, error);
    }
    return part->mesh;
}

bool scrim_describe_cloth(ScrimStage *stage, ScrimFrame *frame, ScrimDraw draw, int object,
                          ScrimError *error) {
    Part *part = scrim_stage_part(stage, object, error);
    if (!part || !part->is_running || part->cut->chains) {
        return part && scrim_describe_tears(stage, frame, object, error);
    }
    if (!(draw.mesh = find_mesh(stage, part, error))) {
        return false;
    }
    const ScrimGarment *garment = part->cut->garment;
    const ClothValues *values = &scrim_scene_object(&stage->scene, object)->values.cloth;
    draw.material = cloth_material(values, to_floats(values->color), CLOTH_MATERIAL_MAIN);
    for (int slot = 0; garment && garment->textures && slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        draw.material.textures[slot] = garment->textures[slot];
    }
    if (garment && !SCRIM_PATTERNS[values->garment]->is_sheet) {
        // Its mesh is closed, so only a mirror in its joints can show the inside.
        draw.material.double_sided = scrim_basis_determinant(draw.place.basis) < 0;
    }
    if (draw.material.shading == SCRIM_SHADING_HAIR && draw.mesh->tangents) {
        draw.material.grain = SCRIM_GRAIN_V;
    }
    draw.material = scrim_stage_change_material(stage, object, -1, draw.material);
    draw.place.basis = SCRIM_BASIS_IDENTITY;
    ScrimAffine *joints = scrim_describe_joints(frame, &draw, part->cut->point_count);
    if (joints) {
        scrim_cloth_skin(part->cloth, draw.place.origin, joints);
    }
    return ((joints && SCRIM_PUSH(frame->draws, draw) &&
             (!garment || add_fittings(stage, frame, draw, object))) ||
            SCRIM_FAIL_MEMORY(error)) &&
           scrim_describe_tears(stage, frame, object, error);
}
