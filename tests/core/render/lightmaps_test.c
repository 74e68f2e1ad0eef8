// Lightmaps from the bake to the pixel, against the theory of light between matte surfaces.
#include "rig.h"

#include <scrim/bake.h>
#include <scrim/frame/lightmaps.h>
#include <scrim/frame/set.h>

#include <string.h>

#define PI ((float)SCRIM_PI)

static ScrimBakeFit fit;

static void bake_set(const ScrimSet *set, ScrimLightmapMode mode, float texel_size) {
    ScrimError error;
    ScrimBytes contents;
    ScrimBakeSettings settings = {
        .lightmaps = mode, .texel_size = texel_size, .probes = SCRIM_PROBES_NONE, .bounces = 32};
    require(set);
    rig.frame.set = set;
    rig.frame.keeps_set = true;
    require(scrim_bake_make(&rig.frame, &settings,
                            &(ScrimBakeOptions){SCRIM_BAKE_DRAFT, NULL, NULL}, NULL, &rig.arena,
                            &contents, &error));
    const ScrimStoredBake *stored = scrim_bake_read(contents, &rig.arena, &error);
    require(stored);
    fit = scrim_bake_fit(stored, &rig.frame, &settings);
    require(fit.bake.lightmaps);
    rig.frame.bake = &fit.bake;
    rig.options.width = rig.options.height = 96;
}

/// Makes a set of the draws so far, and bakes it.
static void bake(ScrimLightmapMode mode, float texel_size) {
    ScrimError error;
    const ScrimSet *set =
        scrim_set_from_draws(rig.frame.draws.items, rig.frame.draws.count, &error);
    rig.frame.draws.count = 0;
    bake_set(set, mode, texel_size);
}

static void look_widely(ScrimVec3 from, ScrimVec3 at) {
    look(from, at);
    rig.frame.camera.lens = 14;
    render();
}

/// Six slabs around a hollow that is 2 m wide. The floor runs on outside, and all overlap.
static void add_room(float thickness, float albedo, float emission) {
    for (int side = 0; side < 6; side++) {
        float centre[3] = {0}, size[3] = {2.9f, 2.7f, 2.5f};
        centre[side / 2] = (side % 2 ? 1.0f : -1.0f) * (1 + thickness / 2);
        size[side / 2] = thickness;
        ScrimDraw *wall = add_box(scrim_vec3(centre[0], centre[1], centre[2]),
                                  scrim_vec3(size[0], size[1], size[2]));
        wall->material.color = grey(albedo);
        wall->material.emissive = grey(emission);
    }
}

/// The least and the greatest red in the picture.
static ScrimVec2 range_of_picture(void) {
    ScrimVec2 range = {INFINITY, 0};
    for (int index = 0; index < rig.options.width * rig.options.height; index++) {
        float red = pixel(index % rig.options.width, index / rig.options.width).x;
        range = (ScrimVec2){scrim_min(range.x, red), scrim_max(range.y, red)};
    }
    return range;
}

// Every pixel counts, so this also finds dark texels in corners and under the ball.
TEST(a_closed_box_shows_its_emission_over_one_less_its_albedo) {
    add_room(0.2f, 0.7f, 0.3f);
    ScrimDraw *ball = add_sphere(scrim_vec3(0.3f, -0.8f, -0.4f), 0.4f);
    ball->material = rig.frame.draws.items[0].material;
    bake(SCRIM_LIGHTMAPS_INDIRECT, 0.25f);
    rig.frame.post.occlusion = rig.frame.post.occlusion_radius = 1;
    look_widely(scrim_vec3(-0.6f, 0.2f, 0.9f), scrim_vec3(0.5f, -0.3f, -1));
    assert_near(range_of_picture().x, 0.3 / (1 - 0.7), 0.05);
    assert_near(range_of_picture().y, 0.3 / (1 - 0.7), 0.05);
}

TEST(what_moves_still_darkens_a_lightmap_beside_it) {
    add_room(0.2f, 0.7f, 0.3f);
    bake(SCRIM_LIGHTMAPS_INDIRECT, 0.25f);
    rig.frame.post.occlusion = rig.frame.post.occlusion_radius = 1;
    add_box(scrim_vec3(0, -0.8f, -0.3f), scrim_vec3(0.8f, 0.4f, 0.4f));
    look_widely(scrim_vec3(0, 0, 0.9f), scrim_vec3(0, -1, -0.1f));
    assert_at_most(seen_at(scrim_vec3(0, -1, -0.03f)).x, 0.85);
}

/// From a point of the floor to a wall that is `gap` away, by Lambert's formula for a polygon.
static float form_factor(float gap, float half_width, float height) {
    float slant = hypotf(gap, height);
    return (atanf(half_width / gap) - gap / slant * atanf(half_width / slant)) / PI;
}

static void add_sunlit_red_wall(void) {
    add_box(scrim_vec3(0, -0.1f, 1), scrim_vec3(2, 0.2f, 2))->material.color = grey(0.1f);
    add_box(scrim_vec3(0, 1, -0.1f), scrim_vec3(2, 2, 0.2f))->material.color =
        scrim_vec3(0.8f, 0, 0);
    add_sun(scrim_vec3(0, 0, -1));
}

TEST(a_red_wall_tints_the_floor_by_its_form_factor) {
    add_sunlit_red_wall();
    bake(SCRIM_LIGHTMAPS_INDIRECT, 0.1f);
    look_widely(scrim_vec3(0, 1.5f, 1.6f), scrim_vec3(0, 0, 0.8f));
    for (int step = 1; step <= 4; step++) {
        float gap = 0.3f * (float)step, want = 0.1f * 0.8f * form_factor(gap, 1, 2);
        assert_near(seen_at(scrim_vec3(0, 0, gap)).x, want, 0.05 * want);
        assert_at_most(seen_at(scrim_vec3(0, 0, gap)).y, 1e-4);
    }
}

TEST(denoising_keeps_the_shade_under_a_roof) {
    add_box(scrim_vec3(0, -0.1f, 0), scrim_vec3(10, 0.2f, 10));
    add_box(scrim_vec3(0, 2.01f, 0), scrim_vec3(4, 0.02f, 4))->material.color = grey(0);
    rig.frame.environment.color = WHITE;
    bake(SCRIM_LIGHTMAPS_INDIRECT, 0.3f);
    look_widely(scrim_vec3(0, 1.5f, 1), ORIGIN);
    float hidden = 4 / PI * sqrtf(0.5f) * atanf(sqrtf(0.5f));
    assert_near(seen_at(ORIGIN).x, 1 - hidden, 0.035);
}

TEST(a_normal_map_still_shapes_baked_light) {
    add_sunlit_red_wall();
    ScrimTexture *bumps = &rig.frame.draws.items[0].material.textures[SCRIM_TEXTURE_NORMAL];
    // Its far half leans toward the wall, and its near half away.
    uint8_t texels[8][4];
    for (int row = 0; row < 8; row++) {
        memcpy(texels[row], (uint8_t[]){128, row < 4 ? 180 : 75, 244, 255}, 4);
    }
    *bumps = make_texture(1, 8, texels[0]);
    bake(SCRIM_LIGHTMAPS_FULL, 0.2f);
    look_widely(scrim_vec3(0, 1.5f, 1.6f), scrim_vec3(0, 0, 0.8f));
    assert_at_least(seen_at(scrim_vec3(0, 0, 0.7f)).x, 1.3f * 0.08f * form_factor(0.7f, 1, 2));
    assert_at_most(seen_at(scrim_vec3(0, 0, 1.3f)).x, 0.7f * 0.08f * form_factor(1.3f, 1, 2));
}

static void check_sealed_room(float thickness, bool is_two_sided) {
    add_room(thickness, 0.8f, 0);
    for (int index = 0; index < rig.frame.draws.count; index++) {
        rig.frame.draws.items[index].material.double_sided = is_two_sided;
        rig.frame.draws.items[index].material.specular = 1;
    }
    add_light(SCRIM_LIGHT_SUN, ORIGIN, unit(scrim_vec3(1, -1, 0.6f)), 100)->shadow = true;
    rig.frame.environment.color = grey(10);
    bake(SCRIM_LIGHTMAPS_FULL, 0.23f);
    look_widely(scrim_vec3(-0.8f, 0.3f, -0.8f), scrim_vec3(1, 0, 1));
    assert_at_most(range_of_picture().y, 1e-3);
    look_widely(scrim_vec3(0.8f, -0.3f, 0.8f), scrim_vec3(-1, 0, -1));
    assert_at_most(range_of_picture().y, 1e-3);
    look_widely(scrim_vec3(-3, 3, -2), ORIGIN);
    assert_at_least(seen_at(scrim_vec3(0, 1 + thickness, 0)).x, 15);
}

TEST(a_sealed_room_stays_black_under_a_bright_sun) {
    check_sealed_room(0.2f, false);
}

TEST(so_it_does_with_walls_far_thinner_than_a_texel) {
    check_sealed_room(0.02f, false);
}

TEST(so_it_does_with_a_room_that_stands_askew_on_the_ground) {
    add_room(0.05f, 0.8f, 0);
    ScrimBasis turn = scrim_basis_make(scrim_quat_from_axis(scrim_vec3(0, 1, 0), 0.5), WHITE);
    for (int index = 0; index < rig.frame.draws.count; index++) {
        ScrimPlace *place = &rig.frame.draws.items[index].place;
        *place = scrim_place_multiply((ScrimPlace){.basis = turn},
                                      scrim_place_relative(*place, (ScrimDouble3){0}));
    }
    add_box(scrim_vec3(0, -1, 0), scrim_vec3(5, 0.1f, 5));
    rig.frame.environment.color = grey(10);
    bake(SCRIM_LIGHTMAPS_INDIRECT, 0.23f);
    look_widely(scrim_vec3(0, 0.8f, 0.01f), ORIGIN);
    assert_at_most(range_of_picture().y, 1e-3);
}

TEST(so_it_does_with_two_sided_walls) {
    check_sealed_room(0.1f, true);
}

TEST(light_runs_on_from_one_tile_to_the_next) {
    // Their texels differ in size, and do not line up.
    add_box(scrim_vec3(-0.5f, -0.1f, 0), scrim_vec3(1, 0.2f, 2));
    add_box(scrim_vec3(0.6f, -0.1f, 0.1f), scrim_vec3(1.2f, 0.2f, 2.3f));
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(0.3f, 0.5f, 0.1f), scrim_vec3(0, -1, 0), 1);
    bake(SCRIM_LIGHTMAPS_FULL, 0.2f);
    for (int step = -2; step <= 2; step++) {
        ScrimVec3 point = {0, 0, 0.23f * (float)step};
        look(scrim_vec3_add(point, scrim_vec3(0, 0.2f, 0.01f)), point);
        rig.frame.camera.lens = 200;
        render();
        assert_near(pixel(46, 48).x / pixel(49, 48).x, 1, 0.035);
    }
}

TEST(a_full_lightmap_holds_the_lights_and_an_indirect_one_leaves_them_live) {
    add_box(scrim_vec3(0, -0.1f, 0), scrim_vec3(4, 0.2f, 4));
    add_box(scrim_vec3(-1, 1, 0), scrim_vec3(1, 0.1f, 1))->material.color = grey(0);
    ScrimLight *sun = add_sun(scrim_vec3(0, -1, 0));
    sun->shadow = true;
    for (int is_full = 0; is_full < 2; is_full++) {
        sun->radiance = grey(PI);
        if (is_full) {
            bake_set(rig.frame.set, SCRIM_LIGHTMAPS_FULL, 0.2f);
        } else {
            bake(SCRIM_LIGHTMAPS_INDIRECT, 0.2f);
        }
        sun->radiance = grey(PI / 2);
        look_widely(scrim_vec3(0, 1.5f, 2.5f), ORIGIN);
        assert_near(seen_at(scrim_vec3(1, 0, 0)).x, is_full ? 1 : 0.5, 0.01);
        assert_at_most(seen_at(scrim_vec3(-1, 0, 0)).x, 0.01);
    }
}

TEST(a_carried_lamp_adds_to_a_full_lightmap_and_a_baked_one_counts_once) {
    add_box(scrim_vec3(0, -0.1f, 0), scrim_vec3(2, 0.2f, 2));
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(0, 2, 0), scrim_vec3(0, -1, 0), 4 * PI);
    bake(SCRIM_LIGHTMAPS_FULL, 0.2f);
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(0, 2, 0), scrim_vec3(0, -1, 0), 2 * PI)->is_unbaked =
        true;
    look_widely(scrim_vec3(0, 1.5f, 1), ORIGIN);
    assert_near(seen_at(ORIGIN).x, 1.5, 0.03);
}

TEST(each_side_of_a_sheet_has_its_own_light) {
    add_card(0)->material.double_sided = true;
    add_sun(scrim_vec3(0, 0, 1));
    bake(SCRIM_LIGHTMAPS_FULL, 0.5f);
    look_widely(scrim_vec3(0, 0, -2), ORIGIN);
    assert_near(seen_at(ORIGIN).x, 1, 0.01);
    look_widely(scrim_vec3(0, 0, 2), ORIGIN);
    assert_at_most(seen_at(ORIGIN).x, 0.01);
}

TEST(a_coarse_level_is_lit_like_the_finest) {
    ScrimError error;
    ScrimDraw *ball = add_sphere(ORIGIN, 1);
    // The box's faces lie within the ball.
    ScrimSetLook ball_or_box = {
        .material = ball->material,
        .level_count = 2,
        .levels = {{ball->mesh, 5}, {scrim_mesh_box(&rig.arena), INFINITY}}};
    ScrimMesh *box = scrim_arena_copy(&rig.arena, ball_or_box.levels[1].mesh, 1, sizeof *box);
    ScrimVec3 positions[24];
    require(box);
    for (int vertex = 0; vertex < SCRIM_COUNT(positions); vertex++) {
        positions[vertex] = scrim_vec3_scale(box->positions[vertex], 1.7f);
    }
    box->positions = positions;
    box->bounds = (ScrimBounds){grey(-0.85f), grey(0.85f)};
    ball_or_box.levels[1].mesh = box;
    rig.frame.draws.count = 0;
    add_sun(scrim_vec3(0, 0, -1))->shadow = true;
    bake_set(
        scrim_set_create(&ball_or_box, &(ScrimPlacement){.place = SCRIM_PLACE_IDENTITY}, 1, &error),
        SCRIM_LIGHTMAPS_FULL, 0.2f);
    look(scrim_vec3(0, 0, 3), ORIGIN);
    render();
    assert_near(seen_at(scrim_vec3(0.6f, 0, 0.8f)).x, 0.8, 0.05);
    look(scrim_vec3(0, 0, 10), ORIGIN);
    render();
    assert_near(seen_at(scrim_vec3(0, 0, 0.85f)).x, 1, 0.05);
    assert_near(seen_at(scrim_vec3(0.6f, 0.6f, 0.85f)).x, 1, 0.05);
}

TEST(the_view_shows_texels_and_what_has_none) {
    add_box(scrim_vec3(0, -0.1f, 0), scrim_vec3(4, 0.2f, 4));
    add_sphere(scrim_vec3(1, 0.5f, 1), 0.1f);
    rig.frame.environment.color = WHITE;
    bake(SCRIM_LIGHTMAPS_INDIRECT, 0.5f);
    rig.options.view = SCRIM_VIEW_LIGHTMAPS;
    look_widely(scrim_vec3(0, 2, 1), ORIGIN);
    ScrimVec3 pebble = seen_at(scrim_vec3(1, 0.5f, 1));
    assert_at_least(pebble.z, 2 * pebble.x);
    assert_at_least(fabsf(seen_at(ORIGIN).x - seen_at(scrim_vec3(-0.5f, 0, 0)).x), 0.02);
    assert_near(seen_at(ORIGIN).x, seen_at(scrim_vec3(-1, 0, 0)).x, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_closed_box_shows_its_emission_over_one_less_its_albedo),
        RIG_TEST(what_moves_still_darkens_a_lightmap_beside_it),
        RIG_TEST(a_red_wall_tints_the_floor_by_its_form_factor),
        RIG_TEST(denoising_keeps_the_shade_under_a_roof),
        RIG_TEST(a_normal_map_still_shapes_baked_light),
        RIG_TEST(a_sealed_room_stays_black_under_a_bright_sun),
        RIG_TEST(so_it_does_with_walls_far_thinner_than_a_texel),
        RIG_TEST(so_it_does_with_a_room_that_stands_askew_on_the_ground),
        RIG_TEST(so_it_does_with_two_sided_walls),
        RIG_TEST(light_runs_on_from_one_tile_to_the_next),
        RIG_TEST(a_full_lightmap_holds_the_lights_and_an_indirect_one_leaves_them_live),
        RIG_TEST(a_carried_lamp_adds_to_a_full_lightmap_and_a_baked_one_counts_once),
        RIG_TEST(each_side_of_a_sheet_has_its_own_light),
        RIG_TEST(a_coarse_level_is_lit_like_the_finest),
        RIG_TEST(the_view_shows_texels_and_what_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
