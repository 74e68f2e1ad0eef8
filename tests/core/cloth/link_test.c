// Sheets and rings.
#include "rig.h"

static float hem_gap(const Rig *rig, int strand) {
    int next = (strand + 1) % rig->shape.strand_count, last = rig->counts[0] - 1;
    return scrim_vec3_distance(rig_tip(rig, strand), rig_tip(rig, next)) /
           scrim_vec3_distance(rig->points[strand * (last + 1) + last],
                               rig->points[next * (last + 1) + last]);
}

static Rig *spin_skirt(ScrimLinks links) {
    Rig *rig = rig_create();
    rig_add_skirt(rig, 12, 17, 0.15f);
    rig->shape.links = links;
    rig_start(rig, 0);
    for (int tick = 1; tick <= 300; tick++) {
        ScrimQuat turn = scrim_quat_from_axis(scrim_vec3(0, 1, 0), 20 * pow(tick / 300.0, 2));
        rig->input.place.basis = scrim_basis_make(turn, scrim_vec3(1, 1, 1));
        rig_run(rig, 1);
    }
    return rig;
}

TEST(a_ring_holds_a_spinning_skirt_in_and_a_sheet_opens_at_its_seam) {
    Rig *loose = spin_skirt(SCRIM_LINKS_NONE), *sheet = spin_skirt(SCRIM_LINKS_SHEET);
    Rig *ring = spin_skirt(SCRIM_LINKS_RING);
    for (int strand = 0; strand < 12; strand++) {
        assert_at_least(hem_gap(loose, strand), 1.7);
        assert_near(hem_gap(ring, strand), 1, 0.03);
        assert_at_most(strand < 11 ? hem_gap(sheet, strand) : 0, 1.03);
    }
    assert_at_least(hem_gap(sheet, 11), 2);
    assert_near(scrim_cloth_measure(ring->cloth).link_stretch, hem_gap(ring, 0) - 1, 0.002);
    rig_destroy(loose);
    rig_destroy(sheet);
    rig_destroy(ring);
}

TEST(a_link_catches_on_a_solid_that_would_pass_between_two_strands) {
    const ScrimShape bars[] = {capsule_shape(scrim_vec3(0, 0, 0), scrim_vec3(0, -1, 0), 0.02f),
                               box_shape(0.04f, 0.5f, 0.04f)};
    for (int index = 0; index < SCRIM_COUNT(bars); index++) {
        Rig *rig = rig_create();
        rig_add_curtain(rig, 2, 17, 0.2f);
        ScrimClothCollider *bar = rig_add_collider(rig, bars[index], scrim_vec3(0, 0, -0.05f));
        bar->position.y = index ? -0.5 : -0.25;
        rig_start(rig, 0);
        for (int tick = 0; tick < 30; tick++) {
            bar->position.z += 0.005;
            rig_run(rig, 1);
        }
        rig_run(rig, 600);
        assert_at_least(rig_tip(rig, 0).z, 0.1 + 0.02);
        assert_at_most(rig_worst(rig, 30).speed, 0.005);
        rig_destroy(rig);
    }
}

TEST(a_sheet_drapes_over_a_ball_and_rests) {
    Rig *rig = rig_create();
    for (int strand = 0; strand < 17; strand++) {
        rig_add_line(rig, scrim_vec3((float)(strand - 8) * 0.03f, 0, 0), scrim_vec3(0, 0, SEGMENT),
                     17);
    }
    rig->shape.links = SCRIM_LINKS_SHEET;
    rig_set_stiffness(rig, 1e-5f);
    rig_add_collider(rig, sphere_shape(0.15f), scrim_vec3(0.01f, -0.2f, 0.2f));
    rig_start(rig, 0);
    assert_at_most(rig_worst(rig, 600).penetration, 0.001);
    ScrimClothMeasure rest = rig_worst(rig, 30);
    assert_at_most(rest.speed, 0.005);
    assert_at_most(rest.link_stretch, 0.03);
    assert_at_least(rig_tip(rig, 8).z, 0.3);
    rig_destroy(rig);
}

TEST(links_stop_where_the_shorter_strand_does) {
    Rig *rig = rig_create();
    const int counts[] = {12, 3, 12, 2, 9};
    for (int strand = 0; strand < SCRIM_COUNT(counts); strand++) {
        rig_add_line(rig, scrim_vec3((float)strand * 0.05f, 0, 0), scrim_vec3(0, -SEGMENT, 0),
                     counts[strand]);
    }
    rig->shape.links = SCRIM_LINKS_SHEET;
    rig_set_stiffness(rig, 0);
    rig->input.gravity.x = 2;
    rig_start(rig, 5);
    for (int strand = 0; strand < SCRIM_COUNT(counts); strand++) {
        ScrimVec3 way = scrim_vec3_subtract(rig_tip(rig, strand), rig_point(rig, strand, 0));
        assert_near(way.x / -way.y, 2 / GRAVITY, 0.001);
    }
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_holds_a_spinning_skirt_in_and_a_sheet_opens_at_its_seam),
        cmocka_unit_test(a_link_catches_on_a_solid_that_would_pass_between_two_strands),
        cmocka_unit_test(a_sheet_drapes_over_a_ball_and_rests),
        cmocka_unit_test(links_stop_where_the_shorter_strand_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
