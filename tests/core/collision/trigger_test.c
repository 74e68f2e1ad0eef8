// The events of triggers.
#include "specimen.h"

enum { ACTORS = 24, TRIGGERS = 6 };

static ScrimError error;

/// Spheres, whose overlaps are plain, and what the events have told of them.
typedef struct Play {
    Maker maker;
    ScrimWorld *world;
    ScrimCollider colliders[ACTORS];
    bool is_inside[ACTORS][ACTORS];
    int reasons[3];
} Play;

static void edit(Play *play, int tag) {
    ScrimColliderDefinition now = {.tag = tag, .is_trigger = tag < TRIGGERS};
    now.solid = random_specimen(&play->maker, SCRIM_SHAPE_SPHERE, 1.5f).solid;
    int choice = random_below(&play->maker, 6);
    now.is_disabled = choice == 1;
    ScrimCollider old = play->colliders[tag];
    if (choice == 0 || old.generation == 0) {
        scrim_world_remove(play->world, old, &error);
        play->colliders[tag] = add_collider(play->world, now);
        require(!scrim_world_get(play->world, old) &&
                !scrim_world_remove(play->world, old, &error));
    } else {
        require(scrim_world_change(play->world, old, &now, choice == 2, &error));
    }
}

static void take_events(Play *play, bool meddles) {
    for (ScrimTriggerEvent event; scrim_world_take_event(play->world, &event);) {
        bool *is_inside = &play->is_inside[event.trigger_tag][event.other_tag];
        const ScrimColliderDefinition *a = scrim_world_get(play->world, event.trigger);
        const ScrimColliderDefinition *b = scrim_world_get(play->world, event.other);
        require(*is_inside == (event.kind != SCRIM_TRIGGER_ENTER));
        *is_inside = event.kind != SCRIM_TRIGGER_EXIT;
        require(!*is_inside || (a && b && !a->is_disabled && !b->is_disabled));
        require(*is_inside || event.reason != SCRIM_EXIT_REMOVED || !a || !b);
        play->reasons[event.reason] += !*is_inside;
        if (meddles && random_below(&play->maker, 4) == 0) {
            edit(play, random_below(&play->maker, ACTORS));
        }
    }
}

static void check_insides(const Play *play) {
    for (int pair = 0; pair < TRIGGERS * ACTORS; pair++) {
        const ScrimColliderDefinition *a =
            scrim_world_get(play->world, play->colliders[pair / ACTORS]);
        const ScrimColliderDefinition *b =
            scrim_world_get(play->world, play->colliders[pair % ACTORS]);
        require(play->is_inside[pair / ACTORS][pair % ACTORS] ==
                (a && b && !a->is_disabled && !b->is_disabled && !b->is_trigger &&
                 length_of(add(a->solid.position, b->solid.position, -1)) <=
                     a->solid.shape.radius + b->solid.shape.radius));
    }
}

TEST(every_enter_gets_one_exit_whatever_changes_between_events) {
    Play play = {.maker.size = 1, .world = new_world()};
    for (int step = 0; step < 3000; step++) {
        for (int count = 0; count < 4; count++) {
            edit(&play, random_below(&play.maker, ACTORS));
        }
        require(scrim_world_update(play.world, &error));
        if (step % 3 > 0) {
            take_events(&play, step % 3 == 1);
        }
        if (step % 3 == 2) {
            check_insides(&play);
        }
    }
    for (int tag = 0; tag < ACTORS; tag++) {
        require(scrim_world_remove(play.world, play.colliders[tag], &error));
    }
    take_events(&play, false);
    check_insides(&play);
    require(play.reasons[0] > 100 && play.reasons[1] > 100 && play.reasons[2] > 100);
    scrim_world_destroy(play.world);
}

/// Updates, and spells each event as a sign and its trigger's tag. An exit's sign is its reason.
static const char *spell_update(ScrimWorld *world) {
    static char text[64];
    int length = 0;
    require(scrim_world_update(world, &error));
    for (ScrimTriggerEvent event; length < 60 && scrim_world_take_event(world, &event);) {
        text[length++] =
            "+=-xd"[event.kind + (event.kind == SCRIM_TRIGGER_EXIT ? event.reason : 0)];
        text[length++] = (char)event.trigger_tag;
    }
    text[length] = 0;
    return text;
}

/// Two thin panes: b at x = -1 and a at x = 1, from y = 2 to 4.
static void check_passage(ScrimSolid from, ScrimSolid to, bool teleported, const char *events) {
    ScrimWorld *world = new_world();
    for (int side = 0; side < 2; side++) {
        ScrimSolid pane = {{SCRIM_SHAPE_BOX, .size = {0.001f, 2, 2}},
                           .position = {1 - 2 * side, 3, 0}};
        add_collider(world, (ScrimColliderDefinition){pane, 'a' + side, .is_trigger = true});
    }
    ScrimCollider body = add_collider(world, (ScrimColliderDefinition){.solid = from});
    assert_string_equal(spell_update(world), "");
    require(scrim_world_change(world, body, &(ScrimColliderDefinition){.solid = to}, teleported,
                               &error));
    assert_string_equal(spell_update(world), events);
    scrim_world_destroy(world);
}

TEST(slides_spins_and_keyed_ends_are_swept_in_order_but_teleports_are_not) {
    ScrimSolid left = {.shape.radius = 0.01f, .position = {-90, 3, 0}}, right = left;
    right.position.x = 90;
    check_passage(left, right, false, "+b-b+a-a");
    check_passage(right, left, false, "+a-a+b-b");
    check_passage(left, right, true, "");
    left = right = (ScrimSolid){.shape = {SCRIM_SHAPE_CAPSULE, 0.01f, .to = {0, 3, 0}}};
    left.rotation = scrim_quat_from_axis(scrim_vec3(0, 0, 1), 1.4);
    right.rotation = scrim_quat_inverse(left.rotation);
    check_passage(left, right, false, "+b-b+a-a");
    left.shape.to.y = right.shape.to.y = 2.2f;
    check_passage(left, right, false, "");
    left = right = (ScrimSolid){.shape = {SCRIM_SHAPE_CAPSULE, 0.01f, .to = {-9, 3, 0}}};
    right.shape.to.x = 9;
    check_passage(left, right, false, "+b-b+a-a");
}

TEST(resizing_fires_nothing_and_each_exit_has_its_reason) {
    ScrimWorld *world = new_world();
    ScrimColliderDefinition zone = {.solid.shape.radius = 1, .tag = 'a', .is_trigger = true};
    ScrimCollider trigger = add_collider(world, zone);
    ScrimCollider body = add_collider(world, (ScrimColliderDefinition){0});
    assert_string_equal(spell_update(world), "+a");
    zone.solid.shape = (ScrimShape){SCRIM_SHAPE_BOX, .size = {5, 1, 9}};
    require(scrim_world_change(world, trigger, &zone, false, &error));
    assert_string_equal(spell_update(world), "=a");
    for (int meet = 0; meet < 2; meet++) {
        scrim_world_set_meeting(world, 0, 0, meet);
        assert_string_equal(spell_update(world), meet ? "+a" : "da");
    }
    require(scrim_world_remove(world, body, &error));
    assert_string_equal(spell_update(world), "xa");
    scrim_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_enter_gets_one_exit_whatever_changes_between_events),
        cmocka_unit_test(slides_spins_and_keyed_ends_are_swept_in_order_but_teleports_are_not),
        cmocka_unit_test(resizing_fires_nothing_and_each_exit_has_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
