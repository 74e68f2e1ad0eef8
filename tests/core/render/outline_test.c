// The outlines of toon materials. Bodies here are black, and outlines are red.
#include "rig.h"

static const ScrimVec3 RED = {1, 0, 0}, BLACK = {0, 0, 0};

static ScrimMaterial *outline(ScrimDraw *draw, ScrimOutlineMode mode, float width) {
    draw->material.is_toon = true;
    draw->material.color = BLACK;
    draw->material.toon = (ScrimToon){.outline = RED, .outline_mode = mode, .outline_width = width};
    return &draw->material;
}

/// The pixels of red in the picture.
static double red_area(void) {
    render();
    double sum = 0;
    for (int index = 0; index < rig.picture.width * rig.picture.height; index++) {
        sum += rig.picture.pixels[index].x;
    }
    return sum;
}

/// In pixels, of a ball in the middle of the picture.
static double radius_seen(double radius, double distance) {
    double focal_length = rig.options.width * rig.frame.camera.lens / 36;
    return focal_length * radius / sqrt(distance * distance - radius * radius);
}

/// Of the red ring around such a ball.
static double ring_width(double radius, double distance) {
    double inner = radius_seen(radius, distance);
    return sqrt(red_area() / SCRIM_PI + inner * inner) - inner;
}

TEST(a_world_outline_is_as_many_metres_wide_at_any_distance_and_scale) {
    for (int step = 1; step <= 2; step++) {
        rig.frame.draws.count = 0;
        float radius = 0.5f * step, distance = 3.5f * step;
        outline(add_sphere(ORIGIN, radius), SCRIM_OUTLINE_WORLD, 0.3f);
        look(scrim_vec3(0, 0, distance), ORIGIN);
        assert_near(ring_width(radius, distance),
                    radius_seen(radius + 0.3, distance) - radius_seen(radius, distance), 0.1);
        assert_vec3_near(seen_at(ORIGIN), BLACK, 0);
    }
}

TEST(a_screen_outline_is_a_share_of_the_height_as_far_as_its_reach) {
    ScrimToon *toon = &outline(add_sphere(ORIGIN, 1), SCRIM_OUTLINE_SCREEN, 0.05f)->toon;
    rig.options.width = 96;
    for (int distance = 10; distance <= 20; distance += 10) {
        look(scrim_vec3(0, 0, distance), ORIGIN);
        assert_near(ring_width(1, distance), 0.05 * rig.options.height, 0.1);
    }
    toon->outline_reach = 10;
    assert_near(ring_width(1, 20), 0.025 * rig.options.height, 0.1);
}

TEST(the_green_of_a_texture_scales_the_width) {
    ScrimMesh *mesh = card_mesh();
    static const ScrimVec3 SPLAYED[] = {{-1, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {1, 0, 0}};
    mesh->normals = SPLAYED;
    ScrimMaterial *material = outline(add_mesh(mesh, ORIGIN, grey(0.5f)), SCRIM_OUTLINE_WORLD, 1);
    material->double_sided = true;
    ScrimTexture *widths = &material->textures[SCRIM_TEXTURE_OUTLINE_WIDTH];
    *widths = make_texture(2, 1, (const uint8_t[]){255, 0, 255, 255, 0, 102, 0, 255});
    widths->wrap_u = SCRIM_WRAP_CLAMP;
    look(scrim_vec3(0, 0, -4), ORIGIN);
    double pixels_per_metre = rig.options.width * 50.0 / 36 / 4;
    // Where the outline lies on the back of the card, it must not show.
    assert_near(red_area(), 0.4 * pixels_per_metre * pixels_per_metre, 8);
    assert_vec3_near(seen_at(scrim_vec3(0.7f, 0, 0)), RED, 0.001);
}

TEST(its_colour_is_multiplied_by_the_lit_surface_by_its_share) {
    ScrimMaterial *material = outline(add_sphere(ORIGIN, 0.6f), SCRIM_OUTLINE_WORLD, 0.5f);
    material->color = grey(0.5f);
    material->emissive = grey(0.1f);
    material->toon.shade = grey(0.2f);
    material->toon.sharpness = 0.9f;
    add_sun(scrim_vec3(-1, 0, 0))->shadow = false;
    for (int step = 0; step <= 2; step++) {
        float share = material->toon.outline_lighting = step / 2.0f;
        render();
        assert_vec3_near(seen_at(scrim_vec3(0.9f, 0, 0)),
                         scrim_vec3_scale(RED, scrim_lerp(1, 0.6f, share)), 0.002);
        assert_vec3_near(seen_at(scrim_vec3(-0.9f, 0, 0)),
                         scrim_vec3_scale(RED, scrim_lerp(1, 0.3f, share)), 0.002);
    }
}

TEST(it_follows_morphs_joints_and_a_mirror) {
    outline(add_sphere(scrim_vec3(0.5f, 0.3f, 0), 0.5f), SCRIM_OUTLINE_WORLD, 0.2f);
    render();
    ScrimPicture rigid = keep_picture();

    ScrimDraw *draw = &rig.frame.draws.items[0];
    ScrimMesh mesh = *draw->mesh;
    ScrimVec3 *lifts = SCRIM_NEW(&rig.arena, ScrimVec3, mesh.vertex_count);
    ScrimInfluences *influences = SCRIM_NEW(&rig.arena, ScrimInfluences, mesh.vertex_count);
    require(lifts && influences);
    for (int vertex = 0; vertex < mesh.vertex_count; vertex++) {
        lifts[vertex].y = 1;
        influences[vertex].weights[0] = 1;
    }
    ScrimMorph morph = {.positions = lifts, .reach = {.high = {0, 1, 0}}};
    mesh.id = scrim_unique_id();
    mesh.morphs = &morph;
    mesh.influences = influences;
    mesh.morph_count = draw->joint_count = 1;
    draw->mesh = &mesh;
    draw->place = (ScrimPlace){.basis = SCRIM_BASIS_IDENTITY};
    ScrimAffine joint = {{{0, 0, 0.5f}, {0, 0.5f, 0}, {0.5f, 0, 0}}, {0.5f, 0, 0}};
    require(SCRIM_PUSH(rig.frame.weights, 0.6f) && SCRIM_PUSH(rig.frame.joints, joint));
    assert_at_least(red_area(), 300);
    assert_at_most(mean_difference(rigid), 0.0005);
}

TEST(it_is_not_culled_when_only_it_is_in_the_picture) {
    ScrimToon *toon = &outline(add_sphere(scrim_vec3(1.8f, 0, 0), 0.2f), 0, 0)->toon;
    for (int mode = SCRIM_OUTLINE_WORLD; mode <= SCRIM_OUTLINE_SCREEN; mode++) {
        toon->outline_mode = mode;
        toon->outline_width = mode == SCRIM_OUTLINE_WORLD ? 0.6f : 0.2f;
        rig.options.culling = false;
        assert_at_least(red_area(), 50);
        ScrimPicture whole = keep_picture();
        rig.options.culling = true;
        render();
        assert_at_most(largest_difference(whole), 0);
    }
}

TEST(a_blended_one_lies_behind_its_surface_and_a_cut_out_has_none) {
    ScrimMaterial *material = outline(add_sphere(ORIGIN, 0.6f), SCRIM_OUTLINE_WORLD, 0.5f);
    material->alpha_mode = SCRIM_ALPHA_BLEND;
    material->alpha = 0.5f;
    for (int hiding = SCRIM_HIDES_EVERYWHERE; hiding <= SCRIM_HIDES_NOWHERE; hiding++) {
        material->hiding = hiding;
        render();
        assert_near(seen_at(scrim_vec3(0.9f, 0, 0)).x, 0.5, 0.002);
        assert_near(seen_at(ORIGIN).x, hiding == SCRIM_HIDES_NOWHERE ? 0.25 : 0, 0.002);
    }
    material->alpha_mode = SCRIM_ALPHA_MASK;
    material->alpha_cutoff = 0.6f;
    assert_near(red_area(), 0, 0);
}

TEST(it_costs_one_draw_and_none_without_a_mode_or_a_width) {
    ScrimToon *toon = &outline(add_sphere(ORIGIN, 1), SCRIM_OUTLINE_NONE, 0.1f)->toon;
    add_sun(scrim_vec3(0, -1, 0));
    assert_near(red_area(), 0, 0);
    int plain = rig.stats.draw_calls;
    toon->outline_mode = SCRIM_OUTLINE_WORLD;
    render();
    assert_int_equal(rig.stats.draw_calls, plain + 1);
    assert_int_equal(rig.stats.instances, 1);
    toon->outline_width = 0;
    render();
    assert_int_equal(rig.stats.draw_calls, plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_world_outline_is_as_many_metres_wide_at_any_distance_and_scale),
        RIG_TEST(a_screen_outline_is_a_share_of_the_height_as_far_as_its_reach),
        RIG_TEST(the_green_of_a_texture_scales_the_width),
        RIG_TEST(its_colour_is_multiplied_by_the_lit_surface_by_its_share),
        RIG_TEST(it_follows_morphs_joints_and_a_mirror),
        RIG_TEST(it_is_not_culled_when_only_it_is_in_the_picture),
        RIG_TEST(a_blended_one_lies_behind_its_surface_and_a_cut_out_has_none),
        RIG_TEST(it_costs_one_draw_and_none_without_a_mode_or_a_width),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
