// Light from all around, against the white furnace and against sums over the panorama.
#include "rig.h"

static const ScrimVec3 SUN = {0.48f, 0.64f, 0.6f};

static ScrimVec3 even(ScrimVec3 direction) {
    (void)direction;
    return WHITE;
}

/// Each direction has its own colour.
static ScrimVec3 compass(ScrimVec3 direction) {
    return scrim_vec3_add_scaled(grey(0.5f), direction, 0.5f);
}

static ScrimVec3 window(ScrimVec3 direction) {
    return scrim_vec3_dot(direction, SUN) > 0.95f ? scrim_vec3(20, 10, 5) : grey(0.1f);
}

static ScrimVec3 sunny(ScrimVec3 direction) {
    return scrim_vec3_dot(direction, SUN) > 0.9999f ? scrim_vec3(5000, 4000, 3000) : grey(0.2f);
}

static void surround(int width, ScrimVec3 (*light_from)(ScrimVec3 direction)) {
    rig.frame.environment = (ScrimEnvironment){make_panorama(width, light_from), WHITE};
}

/// What a white, diffuse surface shows, summed over every pixel of the panorama.
static ScrimVec3 gathered(ScrimVec3 normal) {
    const ScrimPanorama *panorama = rig.frame.environment.panorama;
    const ScrimPanorama *directions = make_panorama(panorama->width, unit);
    double sum[3] = {0};
    for (int index = 0; index < panorama->width * panorama->height; index++) {
        ScrimVec3 direction = directions->pixels[index], light = panorama->pixels[index];
        double area = hypotf(direction.x, direction.z) * pow(SCRIM_PI / panorama->height, 2);
        double weight = scrim_max(scrim_vec3_dot(normal, direction), 0) * area / SCRIM_PI;
        sum[0] += weight * light.x;
        sum[1] += weight * light.y;
        sum[2] += weight * light.z;
    }
    return scrim_vec3(sum[0], sum[1], sum[2]);
}

static void check_diffuse_ball(float tolerance) {
    add_sphere(ORIGIN, 1);
    uint64_t seed = 2;
    for (int round = 0; round < 6; round++) {
        ScrimVec3 normal = unit(scrim_vec3(random_between(&seed, -1, 1),
                                           random_between(&seed, -1, 1), round % 2 - 0.3f));
        look(scrim_vec3_scale(normal, 2), ORIGIN);
        render();
        assert_vec3_near(seen_at(normal), gathered(normal), tolerance);
    }
}

static void check_furnace(void) {
    ScrimMaterial *material = &rig.frame.draws.items[0].material;
    for (int variant = 0; variant < 24; variant++) {
        material->roughness = material->sheen_roughness = variant % 4 / 3.0f;
        material->metallic = variant % 3 / 2.0f;
        material->sheen = variant < 12 ? ORIGIN : WHITE;
        render();
        for (int x = 0; x < rig.picture.width; x++) {
            assert_vec3_near(pixel(x, 16), rig.frame.environment.color, 0.01);
        }
    }
}

TEST(a_white_ball_of_any_material_vanishes_in_an_even_light) {
    rig.options.width = rig.options.height = 32;
    add_sphere(ORIGIN, 1)->material.specular = 1;
    rig.frame.environment.color = scrim_vec3(1, 0.5f, 2);
    check_furnace();
    rig.frame.environment.panorama = make_panorama(2, even);
    check_furnace();
}

TEST(the_background_and_a_mirror_show_the_panorama_the_right_way_round) {
    surround(20, compass);
    ScrimMaterial *material = &add_sphere(ORIGIN, 1)->material;
    material->metallic = 1;
    material->roughness = 0;
    const ScrimVec3 eyes[] = {{0, 0, 4}, {0, 0, -4}, {4, 0, 0}, {-2, 3, 1}, {1, -3, 2}};
    for (int index = 0; index < SCRIM_COUNT(eyes); index++) {
        look(eyes[index], ORIGIN);
        render();
        assert_vec3_near(pixel(2, 5), compass(pixel_ray(2, 5)), 0.02);
        for (int x = 16; x < 48; x++) {
            ScrimVec3 ray = pixel_ray(x, 28);
            float along = -scrim_vec3_dot(eyes[index], ray);
            float depth = sqrtf(1 + along * along - scrim_vec3_dot(eyes[index], eyes[index]));
            ScrimVec3 normal = scrim_vec3_add_scaled(eyes[index], ray, along - depth);
            ScrimVec3 mirrored =
                scrim_vec3_add_scaled(ray, normal, -2 * scrim_vec3_dot(ray, normal));
            assert_vec3_near(pixel(x, 28), compass(mirrored), 0.025);
        }
    }
}

static ScrimVec3 striped(ScrimVec3 direction) {
    return grey(1 + sinf(128 * atan2f(direction.x, direction.z)));
}

TEST(detail_finer_than_a_pixel_is_averaged_in_the_background) {
    surround(512, striped);
    rig.options.width = rig.options.height = 8;
    render();
    for (int x = 0; x < 8; x++) {
        assert_near(pixel(x, 4).x, 1, 0.01);
    }
}

TEST(cutting_between_two_panoramas_shows_the_light_of_each) {
    add_card(0);
    const ScrimPanorama *plain = make_panorama(2, even), *colored = make_panorama(32, compass);
    for (int round = 0; round < 4; round++) {
        rig.frame.environment = (ScrimEnvironment){round % 2 ? colored : plain, WHITE};
        render();
        ScrimVec3 want = round % 2 ? scrim_vec3(0.5f, 0.5f, 0.5f + 1 / 3.0f) : WHITE;
        assert_vec3_near(seen_at(ORIGIN), want, 0.01);
    }
}

TEST(a_diffuse_surface_gathers_a_window_and_a_rough_one_blurs_it) {
    surround(256, window);
    check_diffuse_ball(0.04f);
    ScrimMaterial *material = &rig.frame.draws.items[0].material;
    material->metallic = 1;
    look(scrim_vec3_scale(SUN, 2), ORIGIN);
    float peak = 21;
    for (int step = 0; step <= 5; step++) {
        material->roughness = step / 5.0f;
        render();
        assert_at_most(seen_at(SUN).x, peak);
        peak = seen_at(SUN).x;
        assert_at_least(peak, step == 0 ? 19 : 1.5);
    }
    assert_at_most(peak, 3);
}

TEST(a_sun_in_a_panorama_keeps_its_light_and_casts_a_shadow) {
    surround(512, sunny);
    check_diffuse_ball(0.02f);
    rig.frame.draws.count = 0;
    add_ground();
    add_sphere(scrim_vec3_scale(SUN, 3), 0.3f);
    look(scrim_vec3(0, 4, 1), ORIGIN);
    render();
    assert_vec3_near(seen_at(ORIGIN), grey(0.2f), 0.005);
    assert_vec3_near(seen_at(scrim_vec3(-1, 0, 0)), gathered(scrim_vec3(0, 1, 0)), 0.02);

    // The frame's own sun takes its place.
    add_sun(scrim_vec3(0, -1, 0));
    render();
    assert_vec3_near(seen_at(ORIGIN), grey(1.2f), 0.005);
    assert_vec3_near(seen_at(scrim_vec3(-1, 0, 0)), grey(1.2f), 0.005);
}

TEST(a_key_takes_the_place_of_a_panoramas_sun) {
    surround(512, sunny);
    ScrimVec3 top = {0, 1, 0};
    ScrimDraw *ball = add_sphere(ORIGIN, 1);
    look(scrim_vec3(0, 3, 1), top);
    render();
    ScrimVec3 sunlight = scrim_vec3_subtract(seen_at(top), grey(0.2f));
    light_as_actor(ball, (ScrimActorLighting){.key = {0, 0, SCRIM_PI}, .dimming = {0.5f, 1, 1}});
    add_light(SCRIM_LIGHT_SUN, ORIGIN, scrim_vec3(0, 0, -1), 0)->is_key_only = true;
    render();
    assert_at_least(sunlight.x, 0.3);
    assert_vec3_near(seen_at(top), scrim_vec3(0.2f + sunlight.x / 2, 0.2f, 0.2f + SUN.y), 0.02);
}

TEST(an_actors_ambient_probe_is_the_sum_of_its_sources) {
    surround(64, compass);
    const ScrimPanorama *own = make_panorama(128, window);
    ScrimProbe probe = {.removed = grey(0.75f),
                        .sky = {0, 0, 1},
                        .ground = {0, 1, 0},
                        .maps = {{own, {0.5f, 0, 0.2f}}}};
    light_as_actor(add_sphere(ORIGIN, 1), (ScrimActorLighting){.ambient = probe});
    ScrimVec3 normal = unit(scrim_vec3(0.3f, 0.5f, 1)), aside = {3, 0, 0};
    add_sphere(aside, 1);
    ScrimVec3 from_set = gathered(normal);
    look(scrim_vec3_add_scaled(aside, normal, 2), aside);
    render();
    assert_vec3_near(seen_at(scrim_vec3_add(aside, normal)), from_set, 0.01);
    look(scrim_vec3_scale(normal, 2), ORIGIN);
    render();
    rig.frame.environment.panorama = own;
    ScrimVec3 wanted = scrim_vec3_add_scaled(
        scrim_vec3_multiply(gathered(normal), probe.maps[0].color), from_set, 0.25f);
    wanted = scrim_vec3_add(wanted, scrim_vec3_lerp(probe.ground, probe.sky, (1 + normal.y) / 2));
    assert_vec3_near(seen_at(normal), wanted, 0.02);
}

TEST(a_mirror_shows_its_materials_map_or_else_its_actors_or_else_the_set) {
    rig.frame.environment.color = scrim_vec3(0, 0, 2);
    ScrimDraw *ball = add_sphere(ORIGIN, 1);
    ball->material.metallic = 1;
    ball->material.roughness = 0;
    ScrimVec3 front = {0, 0, 1};
    ScrimProbe green = {.removed = WHITE, .sky = {0, 1, 0}, .ground = {0, 1, 0}};
    light_as_actor(ball, (ScrimActorLighting){.ambient = green});
    render();
    assert_vec3_near(seen_at(front), scrim_vec3(0, 0, 2), 0.02);
    rig.frame.lightings.items[0].reflection =
        (ScrimProbe){.removed = WHITE, .maps = {{make_panorama(64, compass), grey(2)}}};
    render();
    assert_vec3_near(seen_at(front), scrim_vec3(1, 1, 2), 0.03);
    ball->material.reflection = make_panorama(2, even);
    render();
    assert_vec3_near(seen_at(front), WHITE, 0.02);
    assert_vec3_near(pixel(0, 0), scrim_vec3(0, 0, 2), 0);
}

static void show_sky(float degrees) {
    float height = sinf(degrees * (float)SCRIM_RADIANS_PER_DEGREE);
    rig.frame.environment = (ScrimEnvironment){NULL, WHITE};
    rig.frame.sky = (ScrimSky){.is_shown = true,
                               .toward_sun = {0, height, -sqrtf(1 - height * height)},
                               .haze = 0.25f,
                               .ground = grey(0.2f)};
}

static ScrimVec3 skylight(ScrimVec3 direction) {
    ScrimSkyColors colors = scrim_sky_colors(&rig.frame.sky);
    return scrim_sky_radiance(&colors, direction);
}

TEST(the_sky_is_drawn_as_its_formula_has_it_with_no_steps) {
    rig.options.sub_samples = 1;
    rig.frame.camera.lens = 18;
    for (int degrees = -20; degrees < 70; degrees += 22) {
        show_sky((float)degrees);
        render();
        for (int y = 0; y < rig.picture.height; y++) {
            ScrimVec3 wanted = skylight(pixel_ray(10, y));
            assert_vec3_near(pixel(10, y), wanted, 0.003 * scrim_vec3_length(wanted));
        }
    }
}

TEST(the_sky_lights_a_surface_as_a_picture_of_it_would) {
    add_sphere(ORIGIN, 1);
    for (int round = 0; round < 4; round++) {
        ScrimVec3 normal = unit(scrim_vec3(0.4f, 1 - 0.5f * round, round % 2 - 0.5f));
        show_sky(50 - 16.0f * round);
        look(scrim_vec3_scale(normal, 2), ORIGIN);
        render();
        surround(256, skylight);
        ScrimVec3 wanted = gathered(normal);
        assert_vec3_near(seen_at(normal), wanted, 0.03 * scrim_vec3_length(wanted));
    }
}

TEST(stars_come_out_at_night_alone) {
    look(ORIGIN, scrim_vec3(0.3f, 1, -1));
    rig.options.width = rig.options.height = 200;
    for (int is_night = 0; is_night < 2; is_night++) {
        show_sky(is_night ? -20 : 5);
        render();
        ScrimPicture starless = keep_picture();
        rig.frame.sky.stars = 1;
        render();
        assert_int_equal(largest_difference(starless) > 0.02, is_night);
        assert_near(mean_difference(starless), 0, 0.002);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_white_ball_of_any_material_vanishes_in_an_even_light),
        RIG_TEST(the_background_and_a_mirror_show_the_panorama_the_right_way_round),
        RIG_TEST(detail_finer_than_a_pixel_is_averaged_in_the_background),
        RIG_TEST(cutting_between_two_panoramas_shows_the_light_of_each),
        RIG_TEST(a_diffuse_surface_gathers_a_window_and_a_rough_one_blurs_it),
        RIG_TEST(a_sun_in_a_panorama_keeps_its_light_and_casts_a_shadow),
        RIG_TEST(a_key_takes_the_place_of_a_panoramas_sun),
        RIG_TEST(an_actors_ambient_probe_is_the_sum_of_its_sources),
        RIG_TEST(a_mirror_shows_its_materials_map_or_else_its_actors_or_else_the_set),
        RIG_TEST(the_sky_is_drawn_as_its_formula_has_it_with_no_steps),
        RIG_TEST(the_sky_lights_a_surface_as_a_picture_of_it_would),
        RIG_TEST(stars_come_out_at_night_alone),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
