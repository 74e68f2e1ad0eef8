// The deck plays into OpenAL's loopback device, whose clock is the test's own. So what is heard,
// and when, is the same on any machine.
#define AL_ALEXT_PROTOTYPES
#include "studio.h"

#include "sound/deck.h"

#include <scrim/base/clock.h>

#include <AL/alext.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEP = SECOND / 200, LONGEST = 42 * SECOND };

static const double TONE = 220.7, LEVEL = 0.5;

static struct {
    ScrimCutscene *cutscene;
    ALCdevice *device;
    Tape *tape;
    Deck *deck;
    Course course;
    int period;         ///< Pairs that the device mixes at a time, and ahead of their time.
    double device_pace; ///< Of its clock against the playhead's.
    int feed_steps;     ///< From one picture to the next.
    int steps, count;
    Pair heard[LONGEST];
} rig;

/// The right side is a quarter turn on, so the level is the same at each sample.
static double tone(double seconds, int channel) {
    return LEVEL * sin(2 * SCRIM_PI * TONE * seconds + channel * SCRIM_PI / 2);
}

/// On the left, in the middle of each second; each is louder than the last, up to ten.
static double clicks(double seconds, int channel) {
    double from_middle = (fmod(seconds, 1) - 0.5) / 0.0003;
    return channel ? 0 : (0.3 + 0.05 * fmod(floor(seconds), 10)) * exp(-from_middle * from_middle);
}

static ScrimCutscene *open_sound(const char *name, double volume) {
    return script("play({ clip.sound({ at = 0, file = '%s', volume = %g }) })", name, volume);
}

static void start_rig(const char *name) {
    const ALCint attributes[] = {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                 ALC_FLOAT_SOFT,           ALC_FREQUENCY,   SECOND,
                                 ALC_OUTPUT_LIMITER_SOFT,  ALC_FALSE,       0};
    deck_destroy(rig.deck);
    tape_destroy(rig.tape);
    rig.cutscene = open_sound(name, 1);
    rig.tape = tape_create();
    rig.device = alcLoopbackOpenDeviceSOFT(NULL);
    rig.deck = deck_create(rig.device, attributes, rig.tape);
    require(rig.deck);
    rig.course = (Course){.end = SCRIM_NEVER};
    rig.period = 1024;
    rig.device_pace = 1;
    rig.feed_steps = 4;
    rig.steps = rig.count = 0;
}

static double now(void) {
    return (double)rig.steps * STEP / SECOND;
}

static void pass(double seconds) {
    for (long left = lround(seconds * SECOND / STEP); left > 0; left--, rig.steps++) {
        if (rig.steps % rig.feed_steps == 0) {
            tape_record(rig.tape, rig.cutscene, rig.course, 0.5 + rig.feed_steps * DECK_PERIOD);
        }
        deck_run(rig.deck, rig.course, DECK_PERIOD);
        rig.course = course_after(rig.course, DECK_PERIOD);
        while (rig.count < (rig.steps + 1.0) * STEP * rig.device_pace) {
            require(rig.count + rig.period <= LONGEST);
            alcRenderSamplesSOFT(rig.device, rig.heard + rig.count, rig.period);
            rig.count += rig.period;
        }
    }
}

/// The loudest sample in the last `seconds` must be this click, so long after their start.
static void expect_click(double seconds, int number, double after, double tolerance) {
    double from = now(), rate = SECOND * rig.device_pace;
    pass(seconds);
    int loudest = (int)(from * rate);
    for (int index = loudest; index < now() * rate; index++) {
        loudest = rig.heard[index].left > rig.heard[loudest].left ? index : loudest;
        assert_near(rig.heard[index].right, 0, 1e-4);
    }
    assert_near(rig.heard[loudest].left, clicks(number + 0.5, 0), 0.01);
    assert_near(loudest / rate - from, after, tolerance);
}

static double level_at(int index) {
    return hypot((double)rig.heard[index].left, rig.heard[index].right);
}

/// A click is a step from one sample to the next. The tone's own are under 0.03, at double speed.
static void expect_no_clicks(void) {
    for (int index = 1; index < rig.count; index++) {
        assert_near(rig.heard[index].left, rig.heard[index - 1].left, 0.05);
        assert_near(rig.heard[index].right, rig.heard[index - 1].right, 0.05);
    }
}

static void expect_level(double seconds, double level) {
    int first = rig.count;
    pass(seconds);
    for (int index = first; index < rig.count; index++) {
        assert_near(level_at(index), level, 0.01);
    }
}

TEST(a_click_sounds_where_the_playhead_says_at_any_speed) {
    const double speeds[] = {1, 0.1, 2, 0.5, 1.5};
    start_rig("clicks.wav");
    for (int index = 0; index < SCRIM_COUNT(speeds); index++) {
        int number = 7 * index % 10;
        rig.course.speed = speeds[index];
        rig.course.seconds = number + 0.5 - 0.3 * speeds[index];
        expect_click(0.45, number, 0.3, 0.016);
    }
}

TEST(a_loop_goes_round_and_can_be_dropped) {
    start_rig("clicks.wav");
    rig.course = (Course){2.2, 1, .loop_from = 135, .loop_to = 165, .end = SCRIM_NEVER};
    for (int round = 0; round < 6; round++) {
        expect_click(0.5, 2, 0.3, 0.016);
    }
    // The way back to its start is already queued.
    rig.course.loop_from = rig.course.loop_to = 0;
    expect_click(1, 3, 0.8, 0.016);
    // And now a click is, that a new loop leaves out.
    pass(0.7);
    rig.course.loop_from = 240;
    rig.course.loop_to = 267;
    expect_level(1, 0);
}

TEST(a_device_with_another_clock_does_not_drift) {
    start_rig("clicks.wav");
    rig.course.speed = 1;
    rig.device_pace = 1.002; // By itself, 80 ms in this time.
    for (int number = 0; number < 40; number++) {
        expect_click(1, number, 0.5, 0.016);
    }
}

TEST(nothing_that_the_playhead_does_makes_a_click) {
    uint64_t seed = 7;
    start_rig("tone.wav");
    for (int change = 0; change < 150; change++) {
        int action = (int)random_between(&seed, 0, 5), tick = (int)(rig.course.seconds * 60);
        if (action == 0) {
            rig.course.seconds = random_between(&seed, 0.1f, 4);
        } else if (action == 1) {
            rig.course.speed = rig.course.speed > 0 ? 0 : 1;
        } else if (action == 2) {
            rig.course.speed = random_between(&seed, 0.1f, 2);
        } else if (action == 3) {
            rig.course.loop_from = tick;
            rig.course.loop_to = tick + (int)random_between(&seed, 0, 12);
        } else {
            rig.cutscene = open_sound("tone.wav", random_between(&seed, 0, 1));
            tape_expire(rig.tape);
        }
        pass(random_between(&seed, 0.005f, 0.25f));
    }
    expect_no_clicks();
    rig.course = (Course){1, 1, .end = SCRIM_NEVER};
    rig.cutscene = open_sound("tone.wav", 1);
    tape_expire(rig.tape);
    pass(0.3);
    expect_level(0.2, LEVEL);
}

TEST(slow_pictures_and_reloads_leave_no_gap) {
    start_rig("tone.wav");
    rig.feed_steps = 200;
    rig.course = (Course){0.1, 2, .end = SCRIM_NEVER};
    pass(0.1);
    expect_level(1.3, LEVEL);
    rig.cutscene = open_sound("tone.wav", 1);
    tape_expire(rig.tape);
    expect_level(1.5, LEVEL);
}

TEST(a_reload_is_heard_and_a_pause_and_the_end_are_silent) {
    start_rig("tone.wav");
    rig.course = (Course){1, 1, .end = 150};
    pass(0.3);
    rig.cutscene = open_sound("tone.wav", 0.5);
    tape_expire(rig.tape);
    pass(0.3);
    expect_level(0.2, LEVEL / 2);
    rig.course.speed = 0;
    pass(0.06);
    expect_level(0.2, 0);
    assert_false(deck_run(rig.deck, rig.course, DECK_PERIOD));
    rig.course.speed = 1;
    pass(0.05);
    expect_level(0.6, LEVEL / 2);
    pass(0.1);
    expect_level(0.2, 0);
    expect_no_clicks();
}

TEST(a_playhead_that_waits_has_its_first_sound_heard) {
    start_rig("clicks.wav");
    double delay = deck_latency(rig.deck);
    rig.course = (Course){4.493, 1, delay, .end = SCRIM_NEVER};
    expect_click(0.2, 4, delay + 0.007, 0.016);
}

TEST(a_script_that_fails_ahead_is_heard_up_to_there) {
    start_rig("tone.wav");
    rig.cutscene = script("play({ clip.sound({ at = 0, file = 'tone.wav' }) })\n"
                          "stage:wait(1) error('no')");
    rig.course = (Course){0.5, 1, .end = SCRIM_NEVER};
    pass(0.05);
    expect_level(0.3, LEVEL);
    pass(0.2);
    expect_level(0.2, 0);
    expect_no_clicks();
}

/// OpenAL reads its settings once, so each sort of machine is another run of this program.
static const char *own_path;

static off_t run_on(const char *driver) {
    char settings[1024];
    int length = snprintf(settings, sizeof settings,
                          "[general]\nchannels=stereo\nsample-type=float32\nfrequency=48000\n"
                          "[wave]\nfile=%s\n",
                          scratch_path("heard.wav"));
    setenv("ALSOFT_CONF", scratch_file("alsoft.conf", settings, (size_t)length), 1);
    setenv("ALSA_CONFIG_PATH", scratch_file("no-cards.conf", "", 0), 1);
    const char *errors = scratch_file("errors", "", 0);
    pid_t process = fork();
    if (process == 0) {
        setenv("ALSOFT_DRIVERS", driver, 1);
        dup2(open(errors, O_WRONLY), STDERR_FILENO);
        execl(own_path, own_path, driver, (char *)NULL);
        _exit(127);
    }
    int ending;
    struct stat status;
    require(waitpid(process, &ending, 0) == process && stat(errors, &status) == 0);
    assert_int_equal(ending, 0);
    return status.st_size;
}

static double loudest_in(const char *path) {
    SNDFILE *file = sf_open(path, SFM_READ, &(SF_INFO){0});
    double loudest = 0;
    for (float sample[2]; file && sf_readf_float(file, sample, 1) == 1;) {
        loudest = fmax(loudest, sample[0]);
    }
    (void)(file && sf_close(file));
    return loudest;
}

static int play_for_real(const char *driver) {
    record("tone.wav", float_wav(SECOND, 2), 1, tone);
    ScrimCutscene *cutscene = open_sound("tone.wav", 1);
    Speaker *speaker = speaker_open();
    bool is_right = (speaker != NULL) == (strcmp(driver, "wave") == 0);
    speaker_follow(speaker, (Course){0, 0, .loop_to = 30, .end = SCRIM_NEVER});
    speaker_feed(speaker, cutscene, 1);
    speaker_follow(speaker, (Course){0, 1, speaker_latency(speaker), 0, 30, SCRIM_NEVER});
    // The device's own file grows as it plays.
    char path[1024];
    struct stat status = {0};
    snprintf(path, sizeof path, "%s", getenv("ALSOFT_CONF"));
    memcpy(strrchr(path, '/'), "/heard.wav", sizeof "/heard.wav");
    double deadline = scrim_clock_seconds() + 60;
    off_t wanted = speaker && stat(path, &status) == 0 ? status.st_size + 8L * SECOND : 0;
    while (status.st_size < wanted && scrim_clock_seconds() < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        stat(path, &status);
    }
    speaker_close(speaker);
    close_script(NULL);
    return !is_right;
}

TEST(the_speaker_plays_from_a_thread_of_its_own) {
    assert_int_equal(run_on("wave"), 0);
    assert_at_least(loudest_in(scratch_path("heard.wav")), 0.9 * LEVEL);
}

TEST(with_no_device_nothing_is_printed) {
    assert_int_equal(run_on("alsa"), 0);
}

static int set_up(void **fixture) {
    (void)fixture;
    record("tone.wav", float_wav(SECOND, 2), 40, tone);
    record("clicks.wav", float_wav(SECOND, 2), 41, clicks);
    return setenv("ALSOFT_DRIVERS", "null", 1);
}

static int tear_down(void **fixture) {
    deck_destroy(rig.deck);
    tape_destroy(rig.tape);
    return close_script(fixture);
}

int main(int word_count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_sounds_where_the_playhead_says_at_any_speed),
        cmocka_unit_test(a_loop_goes_round_and_can_be_dropped),
        cmocka_unit_test(a_device_with_another_clock_does_not_drift),
        cmocka_unit_test(nothing_that_the_playhead_does_makes_a_click),
        cmocka_unit_test(slow_pictures_and_reloads_leave_no_gap),
        cmocka_unit_test(a_reload_is_heard_and_a_pause_and_the_end_are_silent),
        cmocka_unit_test(a_playhead_that_waits_has_its_first_sound_heard),
        cmocka_unit_test(a_script_that_fails_ahead_is_heard_up_to_there),
        cmocka_unit_test(the_speaker_plays_from_a_thread_of_its_own),
        cmocka_unit_test(with_no_device_nothing_is_printed),
    };
    own_path = words[0];
    return word_count > 1 ? play_for_real(words[1])
                          : cmocka_run_group_tests(tests, set_up, tear_down);
}
