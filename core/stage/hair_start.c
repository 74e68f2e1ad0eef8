#include "hair_start.h"

/// The cosine of half the least turn of the head, 4 degrees, that is worth undoing.
static const float LEAST_TURN = 0.9994f;

bool scrim_part_find_hair_start(const Part *part, Scene *scene, ScrimHairStart *start) {
    const Cut *cut = part->cut;
    const Bodily *own = cut->bodies;
    if (!cut->garment || !cut->garment->rest_nodes || cut->garment->pins || part->warm_up == 0 ||
        cut->body_count == 0 || own->actor != cut->actor || own->skin_count == 0 ||
        !own->body->face) {
        return false;
    }
    const int *nodes = scrim_scene_record(scene, cut->actor)->asset->humanoid.nodes;
    int chest = SCRIM_BONE_UPPER_CHEST;
    while (nodes[chest] < 0) {
        chest--;
    }
    ScrimPlace place =
        scrim_place_multiply(scrim_scene_place(scene, (ScrimHandle){cut->actor, nodes[chest]}),
                             scrim_affine_inverse(cut->garment->rest_nodes[nodes[chest]]));
    *start = (ScrimHairStart){.garment = cut->garment,
                              .body = own->body,
                              .place = place,
                              .face = part->own_capsules.count + own->skin_count - 1};
    return fabsf(scrim_quat_dot(scrim_basis_rotation(place.basis),
                                scrim_basis_rotation(part->input.place.basis))) < LEAST_TURN;
}
