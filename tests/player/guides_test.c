#include "studio.h"

#include <scrim/stage/inspection.h>

#include <stdio.h>

#define ALL_GUIDES ((1U << SCRIM_GUIDE_COUNT) - 1)

#define DRESSED                                                                                    \
    "local mira = stage:actor('mira', { figure = {} })\n"                                          \
    "mira:wear('cape', { garment = 'cape' })\n"                                                    \
    "stage:collider('door', { shape = 'box', position = { 3, 1, 0 }, trigger = true })\n"          \
    "play({ clip.wind({ at = 0, duration = 2, speed = 4, gusts = 0.5 }),\n"                        \
    "  clip.move({ at = 0, duration = 2, target = 'mira', path = { { 0, 0, 0 }, { 1, 0, 0 } } }) " \
    "})\n"

static ScrimFrame frame;

static int sketch(ScrimCutscene *cutscene, unsigned guides) {
    ScrimStage *stage = scrim_cutscene_stage(cutscene);
    ScrimError error;
    require(scrim_stage_describe(stage, &frame, &error) &&
            scrim_stage_sketch_guides(stage, guides, &frame, &error));
    return frame.lines.count;
}

static float gap_to(ScrimDouble3 point) {
    float gap = INFINITY;
    for (int index = 0; index < frame.lines.count; index++) {
        const ScrimLine *line = &frame.lines.items[index];
        gap =
            scrim_min(gap, scrim_min(scrim_vec3_length(scrim_double3_relative(line->to, point)),
                                     scrim_vec3_length(scrim_double3_relative(line->from, point))));
    }
    return gap;
}

static uint64_t digest_lines(void) {
    uint64_t digest = 0;
    for (int index = 0; index < frame.lines.count; index++) {
        digest = scrim_hash_bytes(digest, &frame.lines.items[index],
                                  offsetof(ScrimLine, width) + sizeof(float));
    }
    return digest;
}

TEST(each_is_switched_apart) {
    ScrimCutscene *cutscene = script(DRESSED);
    int sum = 0;
    seek(cutscene, 0.3);
    for (int guide = 0; guide < SCRIM_GUIDE_COUNT; guide++) {
        int count = sketch(cutscene, 1U << guide);
        assert_at_least(count, 1);
        sum += count;
    }
    assert_int_equal(sketch(cutscene, ALL_GUIDES), sum);
    assert_int_equal(sketch(cutscene, 0), 0);
}

TEST(they_are_the_same_after_a_seek_and_change_nothing) {
    char plain[17], sketched[17];
    ScrimError error;
    ScrimCutscene *cutscene = script(DRESSED);
    seek(cutscene, 0.5);
    require(scrim_cutscene_hash(cutscene, plain, &error));
    cutscene = script(DRESSED);
    uint64_t digests[31];
    for (int tick = 0; tick <= 30; tick++) {
        seek(cutscene, tick / 60.0);
        sketch(cutscene, ALL_GUIDES);
        digests[tick] = digest_lines();
    }
    require(scrim_cutscene_hash(cutscene, sketched, &error));
    assert_string_equal(sketched, plain);
    for (int tick = 25; tick >= 0; tick -= 5) {
        seek(cutscene, tick / 60.0);
        sketch(cutscene, ALL_GUIDES);
        assert_int_equal(digest_lines(), digests[tick]);
    }
}

TEST(a_skeleton_lies_on_the_posed_bones) {
    ScrimCutscene *cutscene =
        script("stage:actor('mira', { figure = {}, position = { 5, 0, 1 }, scale = 2 })\n"
               "stage:actor('ghost', { figure = {}, visible = false })\n"
               "play({ clip.reach({ at = 0, duration = 1, target = 'mira/left_hand', "
               "point = { 5.5, 3, 1.5 } }) })");
    ScrimStage *stage = scrim_cutscene_stage(cutscene);
    ScrimHandle hand;
    ScrimError error;
    sketch(cutscene, 1U << SCRIM_GUIDE_BONES);
    require(scrim_stage_find_handle(stage, "mira/left_hand", &hand, &error));
    assert_near(gap_to(scrim_stage_place(stage, hand).origin), 0, 1e-5);
    assert_at_least(gap_to((ScrimDouble3){0, 1, 0}), 3);
}

TEST(a_collider_is_drawn_once_whether_cloth_meets_it_or_not) {
    const char *solids =
        "stage:collider('near', { shape = 'box', size = { 1, 1, 1 } })\n"
        "stage:prop('far', { shape = 'box', size = { 2, 2, 2 }, position = { 90, 0, 0 }, "
        "collide = true })\n"
        "stage:prop('scenery', { shape = 'box' })\n"
        "stage:collider('off', { shape = 'box', visible = false })\n"
        "play({ clip.collider({ at = 0, duration = 1, shape = 'box', size = { 1, 1, 1 }, "
        "position = { 0, 0, 1 } }) })\n";
    const char *sheet = "stage:cloth('%s', { strands = { { { 0, 2, 0 }, { 0, 1, 0 } } } })\n";
    char sheets[2][128];
    snprintf(sheets[0], sizeof sheets[0], sheet, "a");
    snprintf(sheets[1], sizeof sheets[1], sheet, "b");
    for (int count = 0; count <= 2; count += 2) {
        ScrimCutscene *cutscene =
            script("%s%s%s", solids, count ? sheets[0] : "", count ? sheets[1] : "");
        assert_int_equal(sketch(cutscene, 1U << SCRIM_GUIDE_COLLIDERS), 3 * 12);
        assert_near(gap_to((ScrimDouble3){91, -1, 1}), 0, 1e-5);
        assert_near(gap_to((ScrimDouble3){0.5, 0.5, 1.5}), 0, 1e-5);
    }
}

TEST(hair_shows_both_the_head_and_the_neck_that_it_meets) {
    ScrimCutscene *cutscene =
        script("stage:actor('mira', { figure = {} }):wear('hair', { garment = 'hair' })");
    sketch(cutscene, 1U << SCRIM_GUIDE_COLLIDERS);
    ScrimDouble3 low, high;
    require(scrim_stage_bounds(scrim_cutscene_stage(cutscene), 1, &low, &high));
    assert_at_most(gap_to((ScrimDouble3){0, high.y, 0}), 0.05);
    assert_at_most(gap_to((ScrimDouble3){0, 0.75 * high.y, 0.1}), 0.05);
}

TEST(a_trigger_is_lit_between_its_enter_and_its_exit) {
    ScrimCutscene *cutscene =
        script("stage:set({ layers = { 'ghosts' }, ignore = { { 'ghosts', 'default' } } })\n"
               "stage:collider('ghost', { shape = 'sphere', radius = 0.1, layer = 'ghosts' })\n"
               "local ball = stage:collider('ball', { shape = 'sphere', radius = 0.1, "
               "position = { -2, 0, 0 } })\n"
               "local function tell() play({ clip.event({ at = 0, name = 'crossed' }) }) end\n"
               "stage:collider('door', { shape = 'box', trigger = true, on_enter = tell, on_exit = "
               "tell })\n"
               "play({ clip.move({ at = 0, duration = 1, target = 'ball', "
               "path = { { -2, 0, 0 }, { 2, 0, 0 } } }) })");
    seek(cutscene, 1);
    require(scrim_cutscene_event_count(cutscene) == 2);
    int enter = scrim_cutscene_event(cutscene, 0).tick,
        exit = scrim_cutscene_event(cutscene, 1).tick;
    assert_int_equal(sketch(cutscene, 1U << SCRIM_GUIDE_TRIGGERS), 12);
    float unlit = frame.lines.items[0].width;
    for (int tick = 60; tick >= 0; tick--) {
        seek(cutscene, tick / 60.0);
        sketch(cutscene, 1U << SCRIM_GUIDE_TRIGGERS);
        assert_int_equal(frame.lines.items[0].width > unlit, tick >= enter && tick < exit);
    }
}

TEST(a_spot_shows_its_cone_out_to_its_range) {
    sketch(script("stage:light('spot', { type = 'spot', position = { 0, 4, 0 }, angle = 60, "
                  "direction = { 0, -1, 0 }, range = 2, color = { 0, 0, 1 } })"),
           1U << SCRIM_GUIDE_LIGHTS);
    int edges = 0;
    for (int index = 0; index < frame.lines.count; index++) {
        const ScrimLine *line = &frame.lines.items[index];
        assert_at_least(line->color.z, 2 * line->color.x);
        if (line->from.y == 4 && line->from.x == 0 && line->from.z == 0) {
            assert_near(hypot(line->to.x, line->to.z), 1, 1e-5);
            assert_near(line->to.y, 4 - sqrt(3), 1e-5);
            edges++;
        }
    }
    assert_int_equal(edges, 4);
}

TEST(a_wind_that_is_everywhere_shows_with_no_cloth) {
    ScrimCutscene *cutscene =
        script("play({ clip.wind({ at = 0, duration = 1, direction = { 0, 0, -1 } }) })");
    require(sketch(cutscene, 1U << SCRIM_GUIDE_WIND) > 0);
    ScrimVec3 way = scrim_double3_relative(frame.lines.items[0].to, frame.lines.items[0].from);
    assert_vec3_near(scrim_vec3_normalize(way, way), scrim_vec3(0, 0, -1), 1e-5);
    seek(cutscene, 1.5);
    assert_int_equal(sketch(cutscene, 1U << SCRIM_GUIDE_WIND), 0);
}

TEST(a_canvas_gets_lines_where_the_camera_sees_them_and_nowhere_else) {
    enum { WIDTH = 1280, HEIGHT = 720, STRIDE = 1300 };
    static uint32_t pixels[HEIGHT][STRIDE];
    ScrimCamera camera = {.rotation = SCRIM_QUAT_IDENTITY, .lens = 36, .subject = 1};
    const ScrimLine lines[] = {{{-9, 0.125, -1}, {9, 0.125, -1}, {1, 0, 0, 1}, 4},
                               {{-9, -0.1, 1}, {9, -0.1, 1}, {0, 1, 0, 1}, 4}};
    scrim_canvas_draw_lines((ScrimCanvas){*pixels, WIDTH, HEIGHT, STRIDE}, &camera, lines, 2);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < STRIDE; x++) {
            bool is_edge = x < WIDTH && (y == 197 || y == 202);
            uint32_t wanted = x < WIDTH && y >= 198 && y < 202 ? 0xffff0000 : 0;
            assert_int_equal(is_edge ? pixels[y][x] & 0xffffff : pixels[y][x], wanted);
            assert_true(!is_edge || pixels[y][x] != 0);
        }
    }
}

static int tear_down(void **fixture) {
    scrim_frame_free(&frame);
    return close_script(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_switched_apart),
        cmocka_unit_test(they_are_the_same_after_a_seek_and_change_nothing),
        cmocka_unit_test(a_skeleton_lies_on_the_posed_bones),
        cmocka_unit_test(a_collider_is_drawn_once_whether_cloth_meets_it_or_not),
        cmocka_unit_test(hair_shows_both_the_head_and_the_neck_that_it_meets),
        cmocka_unit_test(a_trigger_is_lit_between_its_enter_and_its_exit),
        cmocka_unit_test(a_spot_shows_its_cone_out_to_its_range),
        cmocka_unit_test(a_wind_that_is_everywhere_shows_with_no_cloth),
        cmocka_unit_test(a_canvas_gets_lines_where_the_camera_sees_them_and_nowhere_else),
    };
    return cmocka_run_group_tests(tests, NULL, tear_down);
}
