#include "studio.h"

#include <scrim/stage.h>

#include <stdio.h>
#include <string.h>

enum { AA, IH, OU, EE, OH, VOWELS };

/// Each vowel sounds from 0.1 to 0.3 s of its own 0.4.
#define SLOT 0.4
#define SAY "play({ clip.say({ at = 0, target = 'it', file = 'voice.wav' }) })"
#define ACTOR "stage:actor('it', { model = 'head.gltf' }) "
#define FIVE_NAMES "\"aa\",\"ih\",\"ou\",\"ee\",\"oh\""

static struct Voice { double pitch, tract, level, hiss; } voice;

/// The harmonics of a falling source, through three resonances at a man's usual formants. All
/// vowels are equally loud.
static double vowels(double seconds, int channel) {
    static const double FORMANTS[VOWELS][3] = {{730, 1090, 2440},
                                               {270, 2290, 3010},
                                               {300, 870, 2240},
                                               {530, 1840, 2480},
                                               {500, 840, 2410}};
    int vowel = (int)(seconds / SLOT);
    double within = seconds - vowel * SLOT, sum = 0, power = 1e-9;
    for (int harmonic = 1; within > 0.1 && within < 0.3 && harmonic * voice.pitch < 3800;
         harmonic++) {
        double hertz = harmonic * voice.pitch, gain = 1.0 / harmonic;
        for (int formant = 0; formant < 3; formant++) {
            double ratio = hertz / (voice.tract * FORMANTS[vowel][formant]);
            double stiff = 1 - ratio * ratio, damped = ratio * 90 / FORMANTS[vowel][formant];
            gain /= sqrt(stiff * stiff + damped * damped);
        }
        // The higher resonances, which are the same in every vowel, lift the top of the spectrum.
        gain *= 1 + scrim_pow(hertz / 1500, 3);
        power += gain * gain;
        sum += gain * scrim_sin(2 * SCRIM_PI * hertz * seconds + harmonic * harmonic);
    }
    uint64_t seed = (uint64_t)(seconds * 1e6) + (uint64_t)channel;
    return voice.level * (0.3 * sum / sqrt(power) + voice.hiss * (scrim_random_next(&seed) - 0.5));
}

static void speak(struct Voice chosen, int rate) {
    voice = chosen;
    record("voice.wav", float_wav(rate, 1), VOWELS * SLOT, vowels);
}

static const struct Voice MAN = {110, 1, 1, 0};

/// A triangle with five morphs, on a head whose jaw has axes of its own.
static void write_head(const char *names, const char *more) {
    char text[2048];
    int length =
        snprintf(text, sizeof text,
                 "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":["
                 "{\"name\":\"head\",\"mesh\":0,\"children\":[1]},"
                 "{\"name\":\"hinge\",\"rotation\":[0,0.70710678,0,0.70710678],\"children\":[2]},"
                 "{\"name\":\"chin\",\"translation\":[-0.1,0,0]}],"
                 "\"accessors\":[{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
                 "\"meshes\":[{\"extras\":{\"targetNames\":[%s]},\"primitives\":[{\"attributes\":{"
                 "\"POSITION\":0},\"targets\":[{\"POSITION\":0},{\"POSITION\":0},{\"POSITION\":0},"
                 "{\"POSITION\":0},{\"POSITION\":0}]}]}]%s}",
                 names, more);
    scratch_file("head.gltf", text, (size_t)length);
}

typedef struct Morphs {
    float weights[VOWELS], sum;
    int strongest;
} Morphs;

static Morphs morphs_at(ScrimCutscene *cutscene, double seconds) {
    ScrimFrame frame = {0};
    ScrimError error;
    seek(cutscene, seconds);
    require(scrim_stage_describe(scrim_cutscene_stage(cutscene), &frame, &error));
    Morphs morphs = {0};
    for (int index = 0; index < VOWELS && index < frame.weights.count; index++) {
        morphs.sum += morphs.weights[index] = frame.weights.items[index];
        bool leads = morphs.weights[index] > morphs.weights[morphs.strongest];
        morphs.strongest = leads ? index : morphs.strongest;
    }
    scrim_frame_free(&frame);
    return morphs;
}

static double middle_of(int vowel) {
    return SLOT * (vowel + 0.5);
}

TEST(each_vowel_has_its_shape_and_each_silence_a_closed_mouth) {
    const struct {
        struct Voice voice;
        int rate;
    } cases[] = {{MAN, 8000}, {{125, 1, 0.01, 0.02}, 44100}, {{190, 1.1, 1, 0}, 16000}};
    write_head(FIVE_NAMES, "");
    for (int which = 0; which < SCRIM_COUNT(cases); which++) {
        speak(cases[which].voice, cases[which].rate);
        ScrimCutscene *cutscene = script(ACTOR SAY);
        for (int vowel = 0; vowel < VOWELS; vowel++) {
            Morphs morphs = morphs_at(cutscene, middle_of(vowel));
            assert_int_equal(morphs.strongest, vowel);
            assert_near(morphs.sum, 0.65, 0.36);
            assert_near(morphs_at(cutscene, SLOT * vowel).sum, 0, 0);
        }
        assert_string_equal(warnings(), "");
    }
}

TEST(the_mouth_is_smooth_the_same_at_any_level_and_the_same_after_a_seek) {
    enum { TICKS = 120 };
    Morphs played[TICKS];
    uint64_t digest = 0;
    write_head(FIVE_NAMES, "");
    speak(MAN, 16000);
    ScrimCutscene *cutscene = script(ACTOR SAY);
    for (int tick = 0; tick < TICKS; tick++) {
        played[tick] = morphs_at(cutscene, tick / 60.0);
        assert_near(played[tick].sum, tick > 0 ? played[tick - 1].sum : 0, 0.35);
        digest = scrim_hash_bytes(digest, played[tick].weights, sizeof played[tick].weights);
    }
    // Another machine must agree. Only a change to the method may change this.
    assert_int_equal(digest, 0x2f0d37057ace3d7du);
    for (int step = 0; step < TICKS; step++) {
        int tick = step * 77 % TICKS;
        Morphs sought = morphs_at(cutscene, tick / 60.0);
        assert_memory_equal(&sought, &played[tick], sizeof sought);
    }
    speak((struct Voice){110, 1, 0.005, 0}, 16000);
    cutscene = script(ACTOR SAY);
    for (int tick = 0; tick < TICKS; tick++) {
        assert_near(morphs_at(cutscene, tick / 60.0).sum, played[tick].sum, 0.01);
    }
}

TEST(the_mouth_keeps_to_its_sound_and_is_closed_where_that_is_cut) {
    write_head(FIVE_NAMES, "");
    speak(MAN, 16000);
    ScrimCutscene *cutscene =
        script(ACTOR "stage:set({ time_scale = 0.1 }) play({ clip.say({ at = 0, target = 'it', "
                     "file = 'voice.wav', offset = 0.6, duration = 0.8, hold = true }) })");
    assert_near(morphs_at(cutscene, 0).sum, 0, 0);
    assert_int_equal(morphs_at(cutscene, 0.4).strongest, OU);
    assert_near(morphs_at(cutscene, 0.8).sum, 0, 1e-6);
    cutscene = script(ACTOR "play({ clip.timeline({ at = 0, speed = 2, cast = { he = 'it' }, "
                            "timeline = timeline({ clip.say({ at = 0, target = 'he', "
                            "file = 'voice.wav' }) }) }) })");
    assert_int_equal(morphs_at(cutscene, middle_of(EE) / 2).strongest, EE);
}

TEST(expressions_come_before_morphs_and_common_names_are_known) {
    speak(MAN, 16000);
    // Its "oh" binds nothing, so "aa" stands in.
    write_head(FIVE_NAMES, ",\"extensions\":{\"VRMC_vrm\":{\"specVersion\":\"1.0\",\"humanoid\":{"
                           "\"humanBones\":{}},\"expressions\":{\"preset\":{\"oh\":{},\"aa\":{"
                           "\"morphTargetBinds\":[{\"node\":0,\"index\":3,\"weight\":1}]}}}}}");
    ScrimCutscene *cutscene = script(ACTOR SAY);
    assert_at_least(morphs_at(cutscene, middle_of(AA)).weights[3], 0.8);
    assert_near(morphs_at(cutscene, middle_of(OH)).weights[3], 0.6, 0.2);
    const struct {
        const char *names;
        int for_aa, for_ou;
    } cases[] = {
        {"\"vrc.v_oh\",\"vrc.v_ou\",\"vrc.v_aa\",\"vrc.v_e\",\"vrc.v_ih\"", 2, 1},
        {"\"x\",\"Fcl_MTH_A\",\"y\",\"Fcl_MTH_U\",\"z\"", 1, 3},
        {"\"x\",\"あ\",\"う\",\"y\",\"z\"", 1, 2},
        {"\"x\",\"mouthPucker\",\"eyeBlinkLeft\",\"y\",\"jawOpen\"", 4, 1},
        {"\"x\",\"y\",\"Mouth Open\",\"\",\"z\"", 2, 2},
    };
    for (int which = 0; which < SCRIM_COUNT(cases); which++) {
        write_head(cases[which].names, "");
        cutscene = script(ACTOR SAY);
        assert_int_equal(morphs_at(cutscene, middle_of(AA)).strongest, cases[which].for_aa);
        assert_int_equal(morphs_at(cutscene, middle_of(OU)).strongest, cases[which].for_ou);
    }
}

static ScrimDouble3 chin_at(ScrimCutscene *cutscene, double seconds) {
    ScrimStage *stage = scrim_cutscene_stage(cutscene);
    ScrimHandle chin;
    ScrimError error;
    seek(cutscene, seconds);
    require(scrim_stage_find_handle(stage, "it/chin", &chin, &error));
    return scrim_stage_place(stage, chin).origin;
}

TEST(a_jaw_drops_and_an_actor_with_no_mouth_is_warned_of_once) {
    speak(MAN, 16000);
    write_head("\"v\",\"w\",\"x\",\"y\",\"z\"", "");
    ScrimCutscene *cutscene =
        script("stage:actor('it', { model = 'head.gltf', humanoid = { jaw = 'hinge' } }) " SAY);
    assert_near(chin_at(cutscene, middle_of(AA)).y, -0.017, 0.003);
    assert_near(chin_at(cutscene, middle_of(AA)).x, 0, 1e-6);
    assert_near(chin_at(cutscene, SLOT).y, 0, 1e-6);
    assert_string_equal(warnings(), "");
    script(ACTOR SAY SAY);
    assert_contains(warnings(), "scene.lua:2: say clip: \"it\" has no mouth");
    assert_string_equal(strchr(warnings(), '\n'), "\n");
}

/// How many times the mouth opens, and which shapes it makes.
static int count_syllables(const char *text, char *shapes) {
    ScrimCutscene *cutscene =
        script(ACTOR "play({ clip.say({ at = 0, target = 'it', text = '%s' }) })", text);
    int ticks, count = 0;
    ScrimError error;
    require(scrim_cutscene_duration(cutscene, &ticks, &error));
    bool is_open = false;
    for (int tick = 0; tick < ticks; tick++) {
        Morphs morphs = morphs_at(cutscene, tick / 60.0);
        if (!is_open && morphs.sum > 0.5f) {
            shapes[count++] = "aiueo"[morphs.strongest];
        }
        is_open = morphs.sum > (is_open ? 0.35f : 0.5f);
        require(morphs.sum == 0 || (tick > 0 && tick < ticks - 1));
    }
    shapes[count] = '\0';
    return count;
}

TEST(text_alone_moves_the_mouth_by_its_syllables) {
    char shapes[64];
    write_head(FIVE_NAMES, "");
    count_syllables("Mama, be bop. Mimu!", shapes);
    assert_string_equal(shapes, "aaeoiu");
    assert_int_equal(count_syllables("ありがとう。", shapes), 5);
    assert_at_least(count_syllables("Спасибо большое", shapes), 5);
    assert_int_equal(count_syllables("…", shapes), 0);
}

TEST(the_mouth_closes_while_its_timeline_is_paused) {
    speak(MAN, 16000);
    write_head(FIVE_NAMES, "");
    double pause = middle_of(AA);
    ScrimCutscene *cutscene =
        script(ACTOR "local line = stage:play(scrim.timeline({ clip.say({ target = 'it', file = "
                     "'voice.wav' }) })) "
                     "stage:wait(%f) line:pause() stage:wait(1) line:resume()",
               pause);
    assert_at_least(morphs_at(cutscene, pause).sum, 0.5);
    assert_in_range(100 * morphs_at(cutscene, pause + 2 / 60.0).sum, 20, 70);
    assert_near(morphs_at(cutscene, pause + 0.5).sum, 0, 0);
    assert_at_least(morphs_at(cutscene, pause + 1 + 4 / 60.0).sum, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_vowel_has_its_shape_and_each_silence_a_closed_mouth),
        cmocka_unit_test(the_mouth_is_smooth_the_same_at_any_level_and_the_same_after_a_seek),
        cmocka_unit_test(the_mouth_keeps_to_its_sound_and_is_closed_where_that_is_cut),
        cmocka_unit_test(expressions_come_before_morphs_and_common_names_are_known),
        cmocka_unit_test(a_jaw_drops_and_an_actor_with_no_mouth_is_warned_of_once),
        cmocka_unit_test(text_alone_moves_the_mouth_by_its_syllables),
        cmocka_unit_test(the_mouth_closes_while_its_timeline_is_paused),
    };
    return cmocka_run_group_tests(tests, NULL, close_script);
}
