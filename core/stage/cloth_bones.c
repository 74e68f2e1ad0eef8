// The last step of a pose: bones that are cloth take the cloth's positions and rotations.
#include "tracks/hold_clips.h"

/// A bone aims at the next point of its strand, so each strand is to end at each tear.
static ScrimChains cut_at_tears(const Part *part) {
    ScrimChains chains = *part->cut->chains;
    const bool *torn = scrim_cloth_tears(part->cloth).torn;
    if (!torn) {
        return chains;
    }
    int *runs = part->holds->runs, count = 0;
    for (int strand = 0; strand < chains.shape.strand_count; strand++) {
        for (int row = 0; row < chains.shape.point_counts[strand]; row++, torn++) {
            if (row == 0 || *torn) {
                runs[count++] = 0;
            }
            runs[count - 1]++;
        }
    }
    chains.shape.strand_count = count;
    chains.shape.point_counts = runs;
    return chains;
}

static void drive(Solver *solver, Part *part, ScrimPose *pose) {
    // In the cloth's own space, so that the script, which sees the last tick's cloth, finds it on
    // this tick's body.
    ScrimPlace place = scrim_scene_object(&solver->scene, part->object)->place;
    ScrimAffine to_cloth = {.basis = scrim_basis_inverse(place.basis)};
    scrim_cloth_skin_bones(part->cloth, place.origin, part->skin);
    for (int point = 0; point < part->cut->point_count; point++) {
        part->skin[point] = scrim_affine_multiply(to_cloth, part->skin[point]);
    }
    ScrimChains chains = cut_at_tears(part);
    scrim_chains_drive(&chains, part->skin, pose);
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
