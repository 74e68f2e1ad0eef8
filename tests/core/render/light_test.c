// Direct light, against the formulas of radiometry and of glTF.
#include "rig.h"

#define PI ((float)SCRIM_PI)

static const ScrimVec3 DOWN = {0, -1, 0};

static void look_at_ground(void) {
    add_ground();
    look(scrim_vec3(0, 4, 2), ORIGIN);
    rig.options.width = 48;
    rig.options.height = 27;
}

/// What white, diffuse ground shows under one light, as KHR_lights_punctual has it.
static float shown_under(const ScrimLight *light, ScrimVec3 point) {
    if (light->type == SCRIM_LIGHT_SUN) {
        return light->radiance.x * -light->direction.y / PI;
    }
    ScrimVec3 path = scrim_vec3_subtract(point, scrim_vec3_from_double3(light->position));
    float distance = scrim_vec3_length(path), cone = 1;
    float window = light->range > 0 ? scrim_max(1 - powf(distance / light->range, 4), 0) : 1;
    if (light->type == SCRIM_LIGHT_SPOT) {
        float inner = cosf(light->inner_angle), outer = cosf(light->outer_angle);
        float cosine = scrim_vec3_dot(unit(path), light->direction);
        cone = powf(scrim_clamp((cosine - outer) / (inner - outer), 0, 1), 2);
    }
    return light->radiance.x * window * cone * -unit(path).y / (PI * distance * distance);
}

static void check_every_pixel(void) {
    render();
    assert_at_least(scrim_picture_mean(&rig.picture).x, 0.01);
    for (int y = 0; y < rig.picture.height; y++) {
        for (int x = 0; x < rig.picture.width; x++) {
            float sum = 0;
            for (int light = 0; light < rig.frame.lights.count; light++) {
                sum += shown_under(&rig.frame.lights.items[light], ground_at(x, y));
            }
            assert_near(pixel(x, y).x, sum, 0.005 + 0.005 * sum);
        }
    }
}

TEST(a_sun_follows_the_cosine_law) {
    look_at_ground();
    ScrimLight *sun = add_sun(DOWN);
    for (int degrees = 0; degrees < 90; degrees += 28) {
        sun->direction = scrim_vec3(sinf(degrees * PI / 180), -cosf(degrees * PI / 180), 0);
        check_every_pixel();
    }
}

TEST(a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range) {
    look_at_ground();
    ScrimLight *bulb = add_light(SCRIM_LIGHT_POINT, scrim_vec3(0.5f, 1, 0), DOWN, 3);
    check_every_pixel();
    bulb->range = 1.6f;
    check_every_pixel();
}

TEST(a_spot_fades_between_its_two_angles) {
    look_at_ground();
    rig.options.sub_samples = 1;
    ScrimLight *spot =
        add_light(SCRIM_LIGHT_SPOT, scrim_vec3(-1, 2, 0), scrim_vec3(0.5f, -1, 0), 10);
    spot->inner_angle = 0.2f;
    spot->outer_angle = 0.45f;
    check_every_pixel();
}

TEST(as_many_lights_as_the_limit_add_up) {
    look_at_ground();
    look(scrim_vec3(0, 30, 15), ORIGIN);
    rig.options.sub_samples = 1;
    for (int index = 0; index < SCRIM_RENDER_MAX_LIGHTS; index++) {
        // Each lamp stands on a corner of four tiles, and reaches no others.
        ScrimVec3 place = {(index % 16 - 8) * 2, 1, (index >> 4) * 2 - 16};
        if (index % 50 == 7) {
            add_light(SCRIM_LIGHT_SUN, ORIGIN, scrim_vec3(0.3f, -1, 0), 0.1f)->shadow = index > 10;
        } else {
            add_light(SCRIM_LIGHT_POINT, place, DOWN, 0.5f + index % 3)->range = 1.9f;
        }
    }
    check_every_pixel();
}

TEST(lamps_beyond_the_grid_still_shine) {
    look_at_ground();
    rig.options.sub_samples = 1;
    // The camera says that its subject is near, so the grid ends 150 m short of the lamp.
    look(scrim_vec3(0, 100, 370), ORIGIN);
    rig.frame.camera.subject = 5;
    rig.frame.camera.lens = 1000;
    add_light(SCRIM_LIGHT_POINT, scrim_vec3(1, 4, 0), DOWN, 20)->range = 12;
    check_every_pixel();
}

TEST(an_overfull_tile_drops_its_weakest_lamp_and_the_view_shows_it) {
    look_at_ground();
    for (int index = 0; index < 5; index++) {
        ScrimLight *lamp = add_light(SCRIM_LIGHT_POINT, scrim_vec3(1, 0.5f, 1), DOWN, 1);
        lamp->radiance = index == 1 ? scrim_vec3(0.5f, 0, 0) : scrim_vec3(0, 1, 0);
        lamp->range = index == 1 ? 0.9f : 2.5f;
    }
    ScrimVec3 crowded = {1, 0, 1}, full = {-1, 0, 1}, empty = {-3, 0, 1};
    rig.options.width = 192;
    rig.options.height = 108;
    for (int turn = 0; turn < 3; turn++) {
        look(scrim_vec3(5 * sinf(2.0f * turn), 12, 5 * cosf(2.0f * turn)), ORIGIN);
        rig.options.view = SCRIM_VIEW_LINEAR;
        render();
        assert_near(seen_at(crowded).x, 0, 0);
        assert_near(seen_at(crowded).y, 4 / (PI * 0.25f), 0.2);
    }
    rig.options.view = SCRIM_VIEW_LIGHTS;
    render();
    assert_vec3_near(unit(seen_at(crowded)), scrim_vec3(1, 0, 0), 0.01);
    assert_vec3_near(unit(seen_at(full)), unit(scrim_vec3(0.9f, 0.85f, 0.1f)), 0.01);
    assert_vec3_near(unit(seen_at(empty)), unit(WHITE), 0.01);
}

/// The reflection of glTF's appendix B, without Fresnel's term.
static double facets(ScrimVec3 eye, ScrimVec3 light, double roughness) {
    double alpha_squared = pow(roughness, 4), half = unit(scrim_vec3_add(eye, light)).y;
    double spread = alpha_squared / (PI * pow(half * half * (alpha_squared - 1) + 1, 2));
    double seen = eye.y * sqrt(light.y * light.y * (1 - alpha_squared) + alpha_squared) +
                  light.y * sqrt(eye.y * eye.y * (1 - alpha_squared) + alpha_squared);
    return spread * 0.5 / seen;
}

TEST(a_highlight_has_the_shape_and_strength_of_ggx) {
    look_at_ground();
    ScrimMaterial *material = &rig.frame.draws.items[0].material;
    material->color = ORIGIN;
    material->specular = 0.8f;
    material->roughness = 0.35f;
    ScrimVec3 light = scrim_vec3_scale(add_sun(scrim_vec3(0.1f, -2, 1))->direction, -1);
    render();
    for (int x = 0; x < rig.picture.width; x++) {
        ScrimVec3 eye = scrim_vec3_scale(pixel_ray(x, 13), -1);
        double edge = pow(1 - scrim_vec3_dot(unit(scrim_vec3_add(eye, light)), eye), 5);
        double want = 0.8 * (0.04 + 0.96 * edge) * facets(eye, light, 0.35) * light.y * PI;
        assert_near(pixel(x, 13).x, want, 0.01 * want);
    }
}

/// Suns from all over the sky stand in for an even light of 1, through the direct path alone.
TEST(a_white_surface_gives_back_all_direct_light) {
    look_at_ground();
    rig.options.width = rig.options.height = 3;
    int count = SCRIM_RENDER_MAX_LIGHTS;
    for (int index = 0; index < count; index++) {
        float height = (index + 0.5f) / count, radius = sqrtf(1 - height * height);
        float turn = index * PI * (3 - sqrtf(5));
        ScrimVec3 direction = {radius * cosf(turn), -height, radius * sinf(turn)};
        add_light(SCRIM_LIGHT_SUN, ORIGIN, direction, 2 * PI / count)->shadow = false;
    }
    ScrimMaterial *material = &rig.frame.draws.items[0].material;
    material->specular = 1;
    material->sheen_roughness = 0.6f;
    for (int variant = 0; variant < 16; variant++) {
        material->metallic = variant & 1;
        material->roughness = variant & 2 ? 1 : 0.6f;
        material->sheen = variant & 4 ? WHITE : ORIGIN;
        look(scrim_vec3(0, 1, variant & 8 ? 2.5f : 0.2f), ORIGIN);
        render();
        assert_near(pixel(1, 1).x, 1, 0.02);
    }
}

TEST(sheen_glows_at_a_grazing_angle) {
    ScrimMaterial *material = &add_sphere(ORIGIN, 1)->material;
    material->color = ORIGIN;
    material->sheen = scrim_vec3(0, 1, 0);
    material->sheen_roughness = 0.5f;
    add_sun(scrim_vec3(0, 0, -1));
    render();
    assert_vec3_near(seen_at(scrim_vec3(0, 0, 1)), ORIGIN, 0.001);
    ScrimVec3 edge = seen_at(unit(scrim_vec3(1, 0, 0.6f)));
    assert_at_least(edge.y, 0.15);
    assert_near(edge.x, 0, 0);
}

TEST(a_key_recolours_the_first_sun_for_its_actor_alone) {
    add_box(scrim_vec3(-0.7f, 0, -0.5f), WHITE);
    light_as_actor(add_box(scrim_vec3(0.7f, 0, -0.5f), WHITE),
                   (ScrimActorLighting){.key = {0.5f * PI, 0, 0}});
    ScrimLight *suns[] = {add_sun(scrim_vec3(0, 0, -1)), add_sun(scrim_vec3(0, 0, -1)),
                          add_sun(scrim_vec3(0, 0, -1))};
    suns[1]->radiance = scrim_vec3(0, PI, 0);
    suns[2]->radiance = scrim_vec3(0, 0, 2 * PI);
    // Which suns cast shadows decides the order in which the shaders take them.
    for (int shadows = 0; shadows < 8; shadows++) {
        for (int sun = 0; sun < 3; sun++) {
            suns[sun]->shadow = shadows >> sun & 1;
        }
        render();
        assert_vec3_near(seen_at(scrim_vec3(-0.7f, 0, 0)), scrim_vec3(1, 2, 3), 0.01);
        assert_vec3_near(seen_at(scrim_vec3(0.7f, 0, 0)), scrim_vec3(0.5f, 1, 2), 0.01);
    }
}

TEST(a_rim_lights_its_actor_alone_and_is_not_shadowed) {
    add_box(scrim_vec3(-0.7f, 0, -0.5f), WHITE);
    ScrimActorLighting lighting = {.rim = {0, 0, PI}, .rim_direction = {0, -0.8f, -0.6f}};
    light_as_actor(add_box(scrim_vec3(0.7f, 0, -0.5f), WHITE), lighting);
    add_box(scrim_vec3(0, 2, 1), scrim_vec3(6, 0.1f, 4));
    add_sun(lighting.rim_direction);
    render();
    assert_vec3_near(seen_at(scrim_vec3(-0.7f, 0, 0)), ORIGIN, 0);
    assert_vec3_near(seen_at(scrim_vec3(0.7f, 0, 0)), scrim_vec3(0, 0, 0.6f), 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sun_follows_the_cosine_law),
        RIG_TEST(a_point_light_falls_with_the_square_of_distance_and_ends_at_its_range),
        RIG_TEST(a_spot_fades_between_its_two_angles),
        RIG_TEST(as_many_lights_as_the_limit_add_up),
        RIG_TEST(lamps_beyond_the_grid_still_shine),
        RIG_TEST(an_overfull_tile_drops_its_weakest_lamp_and_the_view_shows_it),
        RIG_TEST(a_highlight_has_the_shape_and_strength_of_ggx),
        RIG_TEST(a_white_surface_gives_back_all_direct_light),
        RIG_TEST(sheen_glows_at_a_grazing_angle),
        RIG_TEST(a_key_recolours_the_first_sun_for_its_actor_alone),
        RIG_TEST(a_rim_lights_its_actor_alone_and_is_not_shadowed),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
