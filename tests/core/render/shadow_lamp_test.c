// The shadows of points and spots, against rays cast toward them, and the atlas that holds them.
#include "rig.h"

static ScrimLight *add_lamp(ScrimLightType type, ScrimVec3 position, ScrimVec3 direction) {
    ScrimLight *lamp = add_light(type, position, direction, 10);
    lamp->inner_angle = 0.8f;
    lamp->outer_angle = 0.9f;
    lamp->shadow = true;
    return lamp;
}

static float distance_from_segment(ScrimVec3 point, ScrimVec3 from, ScrimVec3 to) {
    ScrimVec3 along = scrim_vec3_subtract(to, from);
    float share =
        scrim_vec3_dot(scrim_vec3_subtract(point, from), along) / scrim_vec3_dot(along, along);
    return scrim_vec3_distance(point, scrim_vec3_add_scaled(from, along, scrim_clamp(share, 0, 1)));
}

/// Compares the ground's red with and without a lamp's shadow, except near a shadow's edge. All
/// draws but the first are balls of this radius.
static void check_shadows(ScrimLight *lamp, float radius) {
    lamp->shadow = false;
    render();
    ScrimPicture open = keep_picture();
    lamp->shadow = true;
    render();
    ScrimVec3 eye = scrim_vec3_from_double3(rig.frame.camera.position);
    int shadowed = 0;
    for (int index = 0; index < open.width * open.height; index++) {
        ScrimVec3 ground = ground_at(index % open.width, index / open.width);
        float miss = INFINITY, seen = INFINITY;
        for (int ball = 1; ball < rig.frame.draws.count; ball++) {
            ScrimVec3 centre = scrim_vec3_from_double3(rig.frame.draws.items[ball].place.origin);
            miss = fminf(miss, distance_from_segment(centre, ground,
                                                     scrim_vec3_from_double3(lamp->position)));
            seen = fminf(seen, distance_from_segment(centre, ground, eye));
        }
        float full = open.pixels[index].x;
        if (seen > 1.2f * radius && fabsf(miss - radius) > 0.15f * radius) {
            assert_near(rig.picture.pixels[index].x, miss > radius ? full : 0, 0.005 * full);
            shadowed += miss < radius && full > 0;
        }
    }
    assert_at_least(shadowed, 20);
}

static void look_down(void) {
    rig.options.width = rig.options.height = 96;
    rig.options.sub_samples = 1;
    look(scrim_vec3(0, 9, 1), ORIGIN);
    add_ground();
}

TEST(a_point_light_shadows_across_every_seam_of_its_cube) {
    look_down();
    // Under it, on an axis, on an edge between faces, and at a corner.
    add_sphere(scrim_vec3(0, 0.6f, 0), 0.2f);
    add_sphere(scrim_vec3(-1, 0.6f, 0), 0.2f);
    add_sphere(scrim_vec3(0, 0.6f, 0.6f), 0.2f);
    add_sphere(scrim_vec3(0.6f, 0.6f, -0.6f), 0.2f);
    add_sphere(scrim_vec3(1, 0.6f, 1), 0.2f);
    add_sphere(scrim_vec3(-0.3f, 0.6f, -1), 0.2f);
    ScrimLight *lamp = add_lamp(SCRIM_LIGHT_POINT, scrim_vec3(0, 1.2f, 0), WHITE);
    check_shadows(lamp, 0.2f);
    // A spot too wide for one map.
    lamp->type = SCRIM_LIGHT_SPOT;
    lamp->direction = scrim_vec3(0, -1, 0);
    lamp->outer_angle = 1.5f;
    check_shadows(lamp, 0.2f);
}

TEST(each_of_four_spots_has_its_shadow_in_the_mask_or_out_of_it) {
    look_down();
    add_sphere(scrim_vec3(0, 1, 0), 0.3f);
    for (int index = 0; index < 4; index++) {
        ScrimVec3 from = {2 * cosf(1.5f * index), 3, 2 * sinf(1.5f * index)};
        add_lamp(SCRIM_LIGHT_SPOT, from, scrim_vec3_scale(from, -1))->radiance.x = 0;
    }
    for (int index = 0; index < 4; index++) {
        rig.frame.lights.items[index].radiance.x = 10;
        check_shadows(&rig.frame.lights.items[index], 0.3f);
        rig.frame.lights.items[index].radiance.x = 0;
    }
}

TEST(a_kept_map_gives_the_very_picture_that_a_new_one_does) {
    look_down();
    ScrimDraw *ball = add_sphere(scrim_vec3(-1.5f, 0.5f, 0), 0.2f);
    ScrimDraw *card = add_mesh(card_mesh(), scrim_vec3(1.5f, 0.3f, -0.5f), grey(0.3f));
    card->material.alpha_mode = SCRIM_ALPHA_MASK;
    card->material.alpha_cutoff = 0.5f;
    ScrimLight *lamp = add_lamp(SCRIM_LIGHT_POINT, scrim_vec3(-2, 1, 0), WHITE);
    lamp->range = 2;
    add_lamp(SCRIM_LIGHT_POINT, scrim_vec3(2, 1, 0), WHITE)->range = 2;
    render();
    int all = rig.stats.shadow_instances;
    for (int change = 0; change < 4; change++) {
        look(scrim_vec3(0.13f * change, 9, 1), ORIGIN);
        ball->place.origin.z += change == 1 ? 0.2 : 0;
        lamp->position.y += change == 2 ? 0.1 : 0;
        card->material.alpha = change == 3 ? 0.1f : 1;
        rig.options.shadow_atlas_cache = true;
        render();
        assert_in_range(rig.stats.shadow_instances, change > 0, change > 0 ? all - 1 : 0);
        ScrimPicture kept = keep_picture();
        rig.options.shadow_atlas_cache = false;
        render();
        assert_near(largest_difference(kept), 0, 0);
    }
}

// Pixels along the top of the shadow_maps view that show a map.
static int width_of_maps(void) {
    rig.options.view = SCRIM_VIEW_SHADOW_MAPS;
    render();
    int width = 0;
    for (int x = 0; x < rig.picture.width; x++) {
        width += pixel(x, 0).x == pixel(x, 0).z;
    }
    return width;
}

TEST(a_lamps_tiles_shrink_with_its_share_of_the_picture) {
    rig.options.width = 6 * 65;
    rig.options.height = 65;
    add_lamp(SCRIM_LIGHT_POINT, ORIGIN, WHITE)->range = 1;
    // Its light spans 0.7, 0.35 and 0.17 of the picture's width.
    for (int step = 0; step < 3; step++) {
        look(scrim_vec3(0, 0, (float)(4 << step)), ORIGIN);
        assert_int_equal(width_of_maps(), 6 * (32 >> step));
    }
}

TEST(past_the_atlass_room_the_largest_lamps_keep_their_shadows) {
    look_down();
    add_sphere(scrim_vec3(0.4f, 0.5f, 0), 0.2f);
    for (int index = 0; index < 40; index++) {
        ScrimLight *small =
            add_lamp(SCRIM_LIGHT_POINT, scrim_vec3(-3, 0.5f, 0.1f * index - 2), WHITE);
        small->range = 0.9f;
        small->radiance.x = 0;
    }
    check_shadows(add_lamp(SCRIM_LIGHT_POINT, scrim_vec3(0, 1, 0), WHITE), 0.2f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_point_light_shadows_across_every_seam_of_its_cube),
        RIG_TEST(each_of_four_spots_has_its_shadow_in_the_mask_or_out_of_it),
        RIG_TEST(a_kept_map_gives_the_very_picture_that_a_new_one_does),
        RIG_TEST(a_lamps_tiles_shrink_with_its_share_of_the_picture),
        RIG_TEST(past_the_atlass_room_the_largest_lamps_keep_their_shadows),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
