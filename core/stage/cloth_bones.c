// The last step of a pose: bones that are cloth take the cloth's positions and rotations.
#include "internal.h"

static void drive(Solver *solver, Part *part, ScrimPose *pose) {
    // In the cloth's own space, so that the script, which sees the last tick's cloth, finds it on
    // this tick's body.
    ScrimPlace place = scrim_scene_object(&solver->scene, part->object)->place;
    ScrimAffine to_cloth = {.basis = scrim_basis_inverse(place.basis)};
    scrim_cloth_skin(part->cloth, place.origin, part->skin);
    for (int point = 0; point < part->cut->point_count; point++) {
        part->skin[point] = scrim_affine_multiply(to_cloth, part->skin[point]);
    }
    scrim_chains_drive(part->cut->chains, part->skin, pose);
}

void scrim_stage_drive_bones(void *context, int actor, ScrimPose *pose) {
    ScrimStage *stage = context;
    for (int index = 0; index < stage->solver.parts.count; index++) {
        Part *part = stage->solver.parts.items[index];
        // A cloth that cannot be solved says so when it is read, drawn or hashed.
        ScrimError unused;
        if (scrim_cut_own_chains(part->cut) && part->cut->actor == actor &&
            scrim_scene_exists(&stage->scene, part->object) &&
            scrim_stage_part(stage, part->object, &unused) && part->is_running) {
            drive(&stage->solver, part, pose);
        }
    }
}

const ScrimPose *scrim_stage_costume_pose(ScrimStage *stage, int object, ScrimError *error) {
    Part *part = scrim_stage_part(stage, object, error);
    if (!part) {
        return NULL;
    }
    scrim_costume_pose(part->cut->costume, scrim_scene_pose(&stage->scene, part->cut->actor),
                       part->costume_pose);
    if (part->is_running) {
        drive(&stage->solver, part, part->costume_pose);
    }
    return part->costume_pose;
}
