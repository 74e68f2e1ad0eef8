#include "support.h"

#include <scrim/frame.h>

static const ScrimMesh MESH = {.morph_count = 1}, OTHER_MESH = {.morph_count = 1};

typedef struct Moment {
    ScrimFrame frame;
    ScrimDraw draws[3];
    ScrimLight lights[2];
    ScrimActorLighting lighting;
    ScrimAffine joint;
    float weight;
} Moment;

/// Everything that can change has this value. The draws share their one joint and one weight.
static ScrimFrame *describe(Moment *moment, float value) {
    ScrimVec3 vector = {value, 0, 0};
    ScrimDouble3 position = {value, 0, 0};
    *moment =
        (Moment){.lighting = {.id = 7, .key = vector, .rim = vector, .rim_direction = {0, 0, 1}},
                 .joint = {SCRIM_BASIS_IDENTITY, vector},
                 .weight = value};
    for (int index = 0; index < 3; index++) {
        moment->draws[index] = (ScrimDraw){.id = 10 + index,
                                           .mesh = &MESH,
                                           .material = {.color = vector, .alpha = value},
                                           .place = {SCRIM_BASIS_IDENTITY, position},
                                           .joint_count = 1};
    }
    for (int index = 0; index < 2; index++) {
        moment->lights[index] = (ScrimLight){
            .id = index, .position = position, .direction = {0, -1, 0}, .radiance = vector};
    }
    moment->frame =
        (ScrimFrame){.camera = {position, SCRIM_QUAT_IDENTITY, value, value, value, value, 0},
                     .post.fade = value,
                     .post.fade_color = vector,
                     .environment = {NULL, vector},
                     .post.exposure = value,
                     .time = value,
                     .draws = {moment->draws, 3, 3},
                     .lights = {moment->lights, 2, 2},
                     .lightings = {&moment->lighting, 1, 1},
                     .joints = {&moment->joint, 1, 1},
                     .weights = {&moment->weight, 1, 1}};
    return &moment->frame;
}

static void check_all(const Moment *moment, double want) {
    const ScrimFrame *frame = &moment->frame;
    const double values[] = {frame->camera.position.x,
                             frame->camera.lens,
                             frame->camera.subject,
                             frame->camera.opening,
                             frame->camera.focus,
                             frame->post.fade,
                             frame->post.fade_color.x,
                             frame->environment.color.x,
                             frame->post.exposure,
                             frame->time,
                             moment->draws[2].place.origin.x,
                             moment->draws[1].material.color.x,
                             moment->draws[0].material.alpha,
                             moment->lights[1].position.x,
                             moment->lights[0].radiance.x,
                             moment->lighting.key.x,
                             moment->lighting.rim.x,
                             moment->joint.origin.x,
                             moment->weight};
    for (int index = 0; index < SCRIM_COUNT(values); index++) {
        assert_near(values[index], want, 1e-6);
    }
}

TEST(everything_moves_its_share_of_the_way_and_only_once) {
    Moment now, next;
    scrim_frame_blend(describe(&now, 1), describe(&next, 5), 0.25f);
    check_all(&now, 2);
}

TEST(nothing_moves_before_a_cut) {
    Moment now, next;
    describe(&next, 5)->cut = true;
    scrim_frame_blend(describe(&now, 1), &next.frame, 0.9f);
    check_all(&now, 1);
}

TEST(what_is_about_to_teleport_or_change_its_mesh_stays) {
    Moment now, next;
    describe(&next, 5);
    next.draws[0].teleported = true;
    next.draws[1].mesh = &OTHER_MESH;
    next.frame.environment.panorama = &(ScrimPanorama){0};
    scrim_frame_blend(describe(&now, 1), &next.frame, 0.5f);
    assert_near(now.draws[0].place.origin.x, 1, 0);
    assert_near(now.draws[1].place.origin.x, 1, 0);
    assert_near(now.draws[2].place.origin.x, 3, 0);
    assert_near(now.frame.environment.color.x, 1, 0);
}

TEST(things_are_matched_by_id_while_others_come_and_go) {
    Moment now, next;
    describe(&next, 5);
    next.draws[0].id = 3;
    next.draws[1].id = 12;
    next.draws[2].id = 13;
    next.draws[2].place.origin.x = 100;
    next.lights[0].id = 1;
    next.frame.lights.count = 1;
    scrim_frame_blend(describe(&now, 1), &next.frame, 0.5f);
    assert_near(now.draws[1].place.origin.x, 1, 0);
    assert_near(now.draws[2].place.origin.x, 3, 0);
    assert_near(now.lights[0].radiance.x, 1, 0);
    assert_near(now.lights[1].radiance.x, 3, 0);
}

TEST(a_spinning_thing_keeps_its_size_even_when_mirrored) {
    ScrimVec3 axis = {0, 0.6f, 0.8f};
    for (int sign = -1; sign <= 1; sign += 2) {
        Moment now, next;
        describe(&now, 1);
        describe(&next, 1);
        ScrimVec3 scale = {2, 3.0f * sign, 4};
        now.draws[0].place.basis = scrim_basis_make(SCRIM_QUAT_IDENTITY, scale);
        next.draws[0].place.basis = scrim_basis_make(scrim_quat_from_axis(axis, 1.2), scale);
        next.lights[0].direction = scrim_vec3(1, 0, 0);
        scrim_frame_blend(&now.frame, &next.frame, 0.5f);
        ScrimBasis want = scrim_basis_make(scrim_quat_from_axis(axis, 0.6), scale);
        assert_vec3_near(now.draws[0].place.basis.x, want.x, 1e-5);
        assert_vec3_near(now.draws[0].place.basis.y, want.y, 1e-5);
        assert_vec3_near(now.draws[0].place.basis.z, want.z, 1e-5);
        assert_vec3_near(now.lights[0].direction, scrim_vec3(sqrtf(0.5f), -sqrtf(0.5f), 0), 1e-6);
    }
}

TEST(clearing_empties_a_frame_and_keeps_its_memory) {
    Moment moment;
    scrim_frame_clear(describe(&moment, 1));
    const ScrimFrame *frame = &moment.frame;
    assert_int_equal(frame->draws.count + frame->lights.count + frame->lightings.count +
                         frame->joints.count + frame->weights.count,
                     0);
    assert_near(frame->post.exposure, 0, 0);
    assert_ptr_equal(frame->draws.items, moment.draws);
    assert_int_equal(frame->draws.capacity, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_moves_its_share_of_the_way_and_only_once),
        cmocka_unit_test(nothing_moves_before_a_cut),
        cmocka_unit_test(what_is_about_to_teleport_or_change_its_mesh_stays),
        cmocka_unit_test(things_are_matched_by_id_while_others_come_and_go),
        cmocka_unit_test(a_spinning_thing_keeps_its_size_even_when_mirrored),
        cmocka_unit_test(clearing_empties_a_frame_and_keeps_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
