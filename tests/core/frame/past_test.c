#include "support.h"

#include <scrim/frame/past.h>

enum { TICKS = 4 };

static const ScrimMesh MESH = {.morph_count = 1};

/// From the latest. Whatever can move is at minus the square of its number, so no two legs agree.
static ScrimFrame frames[TICKS], moment;
static ScrimPast past;

static int set_up(void **fixture) {
    (void)fixture;
    past = (ScrimPast){.count = TICKS - 1, .gap = 1};
    for (int number = 0; number < TICKS; number++) {
        float value = (float)-(number * number);
        ScrimDouble3 position = {value, 0, 0};
        ScrimFrame *frame = &frames[number];
        frame->camera = (ScrimCamera){.position = position, .rotation = SCRIM_QUAT_IDENTITY};
        frame->time = value;
        for (int index = 0; index < 2; index++) {
            ScrimDraw draw = {.id = (uint64_t)index,
                              .mesh = &MESH,
                              .material = {.alpha = value},
                              .place = {SCRIM_BASIS_IDENTITY, position},
                              .first_joint = index,
                              .joint_count = 1,
                              .first_weight = index};
            ScrimAffine joint = {SCRIM_BASIS_IDENTITY, {value, 0, 0}};
            require(SCRIM_PUSH(frame->draws, draw) && SCRIM_PUSH(frame->joints, joint) &&
                    SCRIM_PUSH(frame->weights, value));
        }
        ScrimLight lamp = {
            .type = SCRIM_LIGHT_POINT, .position = position, .radiance = {value, 0, 0}};
        require(SCRIM_PUSH(frame->lights, lamp));
        past.frames[number] = &frames[number + 1 < TICKS ? number + 1 : 0];
    }
    return 0;
}

static int tear_down(void **fixture) {
    (void)fixture;
    for (int number = 0; number < TICKS; number++) {
        scrim_frame_free(&frames[number]);
    }
    scrim_frame_free(&moment);
    return 0;
}

static void check_draw(int index, double value) {
    assert_near(moment.draws.items[index].place.origin.x, value, 1e-6);
    assert_near(moment.joints.items[index].origin.x, value, 1e-6);
    assert_near(moment.weights.items[index], value, 1e-6);
}

static void check_all(float ticks, double value) {
    require(scrim_frame_rewind(&moment, frames, &past, ticks));
    assert_near(moment.camera.position.x, value, 1e-6);
    assert_near(moment.lights.items[0].position.x, value, 1e-6);
    assert_near(moment.time, value, 1e-6);
    check_draw(0, value);
    check_draw(1, value);
}

TEST(motion_goes_back_through_each_tick_and_looks_stay) {
    check_all(0, 0);
    check_all(0.25f, -0.25);
    check_all(1, -1);
    check_all(2.5f, -6.5);
    check_all(99, -9);
    assert_near(moment.draws.items[0].material.alpha, 0, 0);
    assert_near(moment.lights.items[0].radiance.x, 0, 0);
}

TEST(nothing_goes_back_past_a_cut) {
    frames[1].cut = true;
    assert_near(scrim_past_reach(&past, frames), 1, 0);
    check_all(2.5f, -1);
    frames[0].cut = true;
    check_all(0.5f, 0);
}

TEST(a_frame_between_two_ticks_reaches_the_first_even_if_that_is_a_cut) {
    past.gap = 0.5f;
    check_all(1, -2.5);
    frames[0].cut = frames[1].cut = true;
    check_all(0.25f, -0.5);
    check_all(1, -1);
}

TEST(a_draw_stops_where_it_teleported_or_appeared) {
    frames[1].draws.items[0].teleported = true;
    frames[3].draws.count = 1;
    require(scrim_frame_rewind(&moment, frames, &past, 2.5f));
    check_draw(0, -1);
    check_draw(1, -4);
    assert_near(moment.camera.position.x, -6.5, 1e-6);
}

int main(void) {
#define PAST_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        PAST_TEST(motion_goes_back_through_each_tick_and_looks_stay),
        PAST_TEST(nothing_goes_back_past_a_cut),
        PAST_TEST(a_frame_between_two_ticks_reaches_the_first_even_if_that_is_a_cut),
        PAST_TEST(a_draw_stops_where_it_teleported_or_appeared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
