#include "describe_worn.h"

#include "internal.h"

static int object_of(const ScrimDraw *draw) {
    return (int)(draw->id >> 32);
}

/// The cut of the generated garment whose cloth this draw is, or NULL.
static const Cut *cut_of(Scene *scene, const ScrimDraw *draw) {
    const Cut *cut = scrim_scene_record(scene, object_of(draw))->cut;
    return cut && cut->garment && cut->garment->mesh == draw->mesh ? cut : NULL;
}

/// Leaves no mesh in a draw of which nothing remains.
static void replace_pieces(Scene *scene, ScrimFrame *frame, const Cut *cut) {
    int piece_count = scrim_scene_record(scene, cut->actor)->asset->model->piece_count;
    for (int index = 0; index < frame->draws.count; index++) {
        ScrimDraw *draw = &frame->draws.items[index];
        uint64_t piece = draw->id - ((uint64_t)cut->actor << 32);
        if (piece < (uint64_t)piece_count && cut->garment->replaced[piece]) {
            draw->mesh = cut->garment->remnants[piece];
        }
    }
}

static int layer_of(Scene *scene, const ScrimDraw *draw) {
    return scrim_scene_object(scene, object_of(draw))->values.cloth.layer;
}

static bool lies_over(Scene *scene, const ScrimDraw *outer, const ScrimDraw *inner) {
    const Cut *cut = cut_of(scene, outer);
    return cut && cut->garment->layer && cut->actor == cut_of(scene, inner)->actor &&
           layer_of(scene, outer) > layer_of(scene, inner);
}

static int count_layers_over(Scene *scene, const ScrimFrame *frame, const ScrimDraw *draw) {
    const Cut *cut = cut_of(scene, draw);
    int count = 0;
    for (int index = 0; cut && cut->garment->layer && index < frame->draws.count; index++) {
        count += lies_over(scene, &frame->draws.items[index], draw);
    }
    return count;
}

static void tuck(Scene *scene, ScrimFrame *frame, const ScrimDraw *inner) {
    for (int index = 0; index < frame->draws.count; index++) {
        const ScrimDraw *outer = &frame->draws.items[index];
        if (lies_over(scene, outer, inner)) {
            scrim_garment_tuck(
                cut_of(scene, inner)->garment, frame->joints.items + inner->first_joint,
                cut_of(scene, outer)->garment, frame->joints.items + outer->first_joint,
                scrim_double3_relative(inner->place.origin, outer->place.origin));
        }
    }
}

void scrim_describe_worn(Scene *scene, ScrimFrame *frame) {
    ScrimDraw *draws = frame->draws.items;
    for (int index = 0; index < frame->draws.count; index++) {
        // By its number, since hair that is torn is drawn with a copy of its mesh.
        const Cut *cut = scrim_scene_record(scene, object_of(&draws[index]))->cut;
        if (cut && cut->garment && cut->garment->replaced && (uint32_t)draws[index].id == 0) {
            replace_pieces(scene, frame, cut);
        }
    }
    int kept = 0;
    for (int index = 0; index < frame->draws.count; index++) {
        draws[kept] = draws[index];
        kept += draws[index].mesh != NULL;
    }
    frame->draws.count = kept;
    // From the outside in, since a layer that sinks may come down on the next.
    for (int depth = 1, deepest = 1; depth <= deepest; depth++) {
        for (int index = 0; index < kept; index++) {
            int count = count_layers_over(scene, frame, &draws[index]);
            deepest = count > deepest ? count : deepest;
            if (count == depth) {
                tuck(scene, frame, &draws[index]);
            }
        }
    }
}
