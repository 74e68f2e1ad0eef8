#include "studio.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define FLAC (SF_FORMAT_FLAC | SF_FORMAT_PCM_24)
#define VORBIS (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define OPUS (SF_FORMAT_OGG | SF_FORMAT_OPUS)

#define PLAY "play({ clip.sound({ at = 0, file = 'sound' }) })"

static SF_INFO kind_of(int format, int rate, int channels) {
    return (SF_INFO){.samplerate = rate, .channels = channels, .format = format};
}

static double chord(double seconds, int channel) {
    return 0.2 * sin(2 * SCRIM_PI * (300 + 110 * channel) * seconds);
}

static double noise(double seconds, int channel) {
    uint64_t seed = (uint64_t)(seconds * 1e6) + (uint64_t)channel;
    return scrim_random_next(&seed) - 0.5;
}

static double broken(double seconds, int channel) {
    return seconds < 0.25 ? chord(seconds, channel) : NAN;
}

TEST(each_format_and_rate_keeps_its_time_and_its_length) {
    const int cases[][3] = {{WAV, 8000, 1},    {WAV, 44100, 2},    {WAV, 12345, 1},
                            {FLAC, 192000, 2}, {VORBIS, 22050, 2}, {OPUS, 48000, 1},
                            {FLAC, 48000, 1}};
    for (int which = 0; which < SCRIM_COUNT(cases); which++) {
        int format = cases[which][0], channels = cases[which][2], ticks;
        record("sound", kind_of(format, cases[which][1], channels), 0.4, chord);
        ScrimCutscene *cutscene = script(PLAY);
        const Pair *pairs = mix(cutscene, 0.5);
        // One sample late would be 0.008 off.
        double tolerance = format == VORBIS || format == OPUS ? 0.03 : 2e-4;
        for (int index = SECOND / 20; index < 0.35 * SECOND; index++) {
            assert_near(pairs[index].left, chord((double)index / SECOND, 0), tolerance);
            assert_near(pairs[index].right, chord((double)index / SECOND, channels - 1), tolerance);
        }
        ScrimError error;
        require(scrim_cutscene_duration(cutscene, &ticks, &error));
        assert_int_equal(ticks, 24);
    }
}

TEST(surround_folds_down_in_the_order_of_its_format) {
    // The channels that are the left, the centre and the left surround.
    const int cases[][4] = {
        {FLAC, 0, 2, 4}, {SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 0, 2, 4}, {VORBIS, 0, 1, 3}};
    for (int which = 0; which < SCRIM_COUNT(cases); which++) {
        const int *own = cases[which];
        // The Vorbis encoder leaks when it is set up for six channels.
        record("sound", kind_of(own[0], SECOND, own[0] == VORBIS ? 5 : 6), 0.3, chord);
        const Pair *pairs = mix(script(PLAY), 0.3);
        for (int index = SECOND / 10; index < SECOND / 5; index++) {
            double seconds = (double)index / SECOND;
            double sides = chord(seconds, own[2]) + chord(seconds, own[3]);
            assert_near(pairs[index].left, chord(seconds, own[1]) + sqrt(0.5) * sides,
                        own[0] == VORBIS ? 0.06 : 1e-5);
        }
    }
    record("sound", kind_of(WAV, SECOND, 16), 0.1, chord);
    double sum = 0;
    for (int channel = 0; channel < 16; channel++) {
        sum += chord(0.0125, channel);
    }
    assert_near(mix(script(PLAY), 0.1)[600].right, sum / 4, 1e-3);
}

static void assert_refused(const char *cause) {
    ScrimError error;
    assert_null(try_script(PLAY, &error));
    assert_contains(error.message, "scene.lua:2: sound clip: ");
    assert_contains(error.message, "/sound");
    assert_contains(error.message, cause);
}

TEST(a_truncated_file_is_refused) {
    const int formats[] = {WAV, FLAC, VORBIS, OPUS};
    for (int which = 0; which < SCRIM_COUNT(formats); which++) {
        struct stat status;
        record("sound", kind_of(formats[which], SECOND, 1), 2, noise);
        require(stat(scratch_path("sound"), &status) == 0);
        require(truncate(scratch_path("sound"), status.st_size * 3 / 4) == 0);
        assert_refused("is cut short or damaged");
    }
}

TEST(a_wav_that_was_written_to_a_pipe_plays) {
    record("sound", kind_of(WAV, SECOND, 1), 0.1, chord);
    FILE *file = fopen(scratch_path("sound"), "r+b");
    require(file && fseek(file, 40, SEEK_SET) == 0 && fputs("\xff\xff\xff\xff", file) >= 0);
    require(fclose(file) == 0);
    assert_near(mix(script(PLAY), 0.1)[40].left, 0.2, 1e-3);
}

TEST(what_is_no_sound_or_too_long_is_refused) {
    record("sound", kind_of(WAV, 1, 1), 3601, noise);
    assert_refused("longer than the limit of 60 minutes");
    record("sound", kind_of(WAV, 1000000, 1), 0.001, noise);
    assert_refused("the limit is 768000");
    record("sound", float_wav(8000, 1), 0.5, broken);
    assert_refused("nan at 0.25 s");
    record("sound", kind_of(WAV, 8000, 1), 0, noise);
    assert_refused("has no samples");
    scratch_file("sound", "These are words, and no sound.", 30);
    assert_refused("as WAV, FLAC or Ogg");
    scratch_file("sound", "", 0);
    assert_refused("it is empty");
    unlink(scratch_path("sound"));
    assert_refused("No such file");
    require(mkfifo(scratch_path("sound"), 0600) == 0);
    assert_refused("not a regular file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_and_rate_keeps_its_time_and_its_length),
        cmocka_unit_test(surround_folds_down_in_the_order_of_its_format),
        cmocka_unit_test(a_truncated_file_is_refused),
        cmocka_unit_test(a_wav_that_was_written_to_a_pipe_plays),
        cmocka_unit_test(what_is_no_sound_or_too_long_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_script);
}
