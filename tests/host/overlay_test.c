#include "studio.h"

#include <scrim/host/overlay.h>

#include <string.h>

static const ScrimOverlayView WIDE = {.width = 640, .height = 360};

typedef struct Box {
    int left, top, right, bottom; ///< The last two are just outside.
} Box;

/// What is white in an overlay: the letters, without their outline or their speaker.
typedef struct Ink {
    Box all, lines[64];
    int line_count;
    int lowest_x; ///< Of a pixel in its last row.
    double amount;
    uint64_t digest;
} Ink;

static void include(Box *box, int x, int y) {
    *box = box->right == 0 ? (Box){x, y, x + 1, y + 1}
                           : (Box){x < box->left ? x : box->left, box->top,
                                   x < box->right ? box->right : x + 1, y + 1};
}

static const uint32_t *pixels_of(ScrimCutscene *cutscene, ScrimOverlayView view) {
    ScrimOverlay overlay;
    ScrimError error;
    require(scrim_cutscene_overlay(cutscene, view, &overlay, &error));
    return overlay.pixels;
}

static Ink ink_of(ScrimCutscene *cutscene, ScrimOverlayView view) {
    const uint32_t *pixels = pixels_of(cutscene, view);
    Ink ink = {0};
    for (int index = 0; pixels && index < view.width * view.height; index++) {
        int x = index % view.width, y = index / view.width, blue = (int)(pixels[index] & 0xff);
        ink.amount += blue / 255.0;
        ink.digest = scrim_hash_integer(ink.digest, pixels[index]);
        if (blue > 150) {
            ink.line_count +=
                ink.line_count == 0 || (y > ink.all.bottom + 2 && ink.line_count < 64);
            include(&ink.lines[ink.line_count - 1], x, y);
            include(&ink.all, x, y);
            ink.lowest_x = x;
        }
    }
    return ink;
}

/// `text` is a Lua expression.
static Ink subtitle(const char *text, ScrimOverlayView view) {
    Ink ink = ink_of(script("play({ clip.subtitle({ at = 0, text = %s }) })", text), view);
    require(ink.line_count > 0);
    return ink;
}

static int width_of(Box box) {
    return box.right - box.left;
}

TEST(any_text_keeps_within_the_margins_of_any_frame) {
    const char *const texts[] = {"('m'):rep(300)",
                                 "('A long speech goes on. '):rep(30)",
                                 "('مرحباً بك 1999 '):rep(9)",
                                 "('नमस्ते क्षत्रिय '):rep(9)",
                                 "('ฉันไม่คิดว่าคุณจะมา'):rep(9)",
                                 "('来てくれた。'):rep(20)",
                                 "('שלום 42 '):rep(12)",
                                 "('ok 👍🏽'):rep(20)",
                                 "('line\\n'):rep(20)"};
    const ScrimOverlayView views[] = {WIDE, {.width = 270, .height = 480}};
    for (int text = 0; text < SCRIM_COUNT(texts); text++) {
        for (int which = 0; which < SCRIM_COUNT(views); which++) {
            ScrimOverlayView view = views[which];
            Box box = subtitle(texts[text], view).all;
            assert_at_least(box.left, 0.05 * view.width);
            assert_at_most(box.right, 0.95 * view.width);
            assert_at_least(box.top, 0.5 * view.height);
            assert_near(box.bottom, 0.9 * view.height, 0.05 * view.height);
            assert_string_equal(warnings(), "");
        }
    }
    assert_at_least(subtitle("'Run, now!'", (ScrimOverlayView){.width = 64, .height = 36}).all.top,
                    15);
    assert_non_null(pixels_of(script("play({ clip.subtitle({ at = 0, text = 'Run!' }) }) "
                                     "stage:choose({ 'a', 'b' })"),
                              (ScrimOverlayView){.width = 1, .height = 1}));
}

TEST(words_keep_between_the_bars_of_a_letterbox) {
    const char *text = "('word '):rep(20)";
    ScrimOverlayView view = WIDE;
    Box open = subtitle(text, view).all;
    assert_true(open.bottom > WIDE.height - 46 && open.left < 140);
    view.bars = (ScrimVec2){0, 46};
    assert_in_range(subtitle(text, view).all.bottom, WIDE.height - 70, WIDE.height - 46);
    view.bars = (ScrimVec2){140, 0};
    Box box = subtitle(text, view).all;
    assert_true(box.left > 140 && box.right < WIDE.width - 140);
}

TEST(lines_are_balanced_and_centred_and_scale_with_the_frame) {
    const char *text = "'one more run over a narrow course means no more cares'";
    Ink ink = subtitle(text, WIDE);
    assert_int_equal(ink.line_count, 2);
    assert_near(width_of(ink.lines[0]), width_of(ink.lines[1]), 50);
    for (int line = 0; line < 2; line++) {
        assert_near(ink.lines[line].left + ink.lines[line].right, WIDE.width, 4);
    }
    assert_near(width_of(subtitle(text, (ScrimOverlayView){.width = 1920, .height = 1080}).all),
                3 * width_of(ink.all), 8);
}

TEST(text_is_shaped_and_is_never_markup) {
    assert_at_least(width_of(subtitle("'<i>x</i>'", WIDE).all),
                    4 * width_of(subtitle("'x'", WIDE).all));
    assert_at_least(width_of(subtitle("'&amp;'", WIDE).all),
                    3 * width_of(subtitle("'&'", WIDE).all));
    // Joined Arabic letters are narrower than the same kept apart.
    assert_at_most(width_of(subtitle("'سسس'", WIDE).all),
                   0.9 * width_of(subtitle("'س\\u{200C}س\\u{200C}س'", WIDE).all));
    // A number that follows Hebrew stands to its left. These letters do not reach the baseline.
    assert_at_most(subtitle("'יייייייייייי 88'", WIDE).lowest_x, WIDE.width / 2.0);
}

TEST(a_missing_font_is_warned_of_once) {
    ScrimCutscene *cutscene = script("play({ clip.subtitle({ at = 0, text = '\\u{10FFFD}' }) })");
    ink_of(cutscene, WIDE);
    ink_of(cutscene, (ScrimOverlayView){.width = 320, .height = 180});
    assert_contains(warnings(), "scene.lua:2: no installed font has");
    assert_contains(warnings(), "U+10FFFD");
    assert_string_equal(strchr(warnings(), '\n'), "\n");
}

TEST(subtitles_stack_in_order_and_fade_and_are_the_same_after_a_seek) {
    ScrimCutscene *cutscene =
        script("play({ clip.subtitle({ at = 0, duration = 4, blend = 1, text = 'mmmmmmmm' }), "
               "clip.subtitle({ at = 2, duration = 1, text = 'mm' }) })");
    const double times[] = {0.25, 1.5, 2.5, 4};
    Ink inks[SCRIM_COUNT(times)];
    for (int index = 0; index < SCRIM_COUNT(times); index++) {
        seek(cutscene, times[index]);
        inks[index] = ink_of(cutscene, WIDE);
    }
    assert_near(inks[0].amount / inks[1].amount, 0.25, 0.01);
    assert_int_equal(inks[2].line_count, 2);
    assert_at_least(width_of(inks[2].lines[0]), 3 * width_of(inks[2].lines[1]));
    assert_int_equal(inks[2].all.bottom, inks[1].all.bottom);
    assert_null(pixels_of(cutscene, WIDE));
    for (int index = SCRIM_COUNT(times) - 1; index >= 0; index--) {
        seek(cutscene, times[index]);
        assert_int_equal(ink_of(cutscene, WIDE).digest, inks[index].digest);
    }
}

static int option_at(ScrimCutscene *cutscene, int x, int y) {
    int option;
    ScrimError error;
    require(scrim_cutscene_option_at(cutscene, WIDE, x, y, &option, &error));
    return option;
}

TEST(an_option_is_found_where_it_is_drawn) {
    ScrimCutscene *cutscene = script("play({ clip.subtitle({ at = 0, text = 'mmm' }) }) "
                                     "stage:wait(1) stage:choose({ 'm', 'mm', 'mmmmmmmm' })");
    assert_int_equal(option_at(cutscene, 320, 320), 0);
    seek(cutscene, 1);
    Ink ink = ink_of(cutscene, WIDE);
    assert_int_equal(ink.line_count, 4);
    for (int line = 0; line < 4; line++) {
        Box box = ink.lines[line];
        assert_int_equal(option_at(cutscene, box.left, box.top), line);
        assert_int_equal(option_at(cutscene, box.right, box.bottom), line);
        assert_int_equal(option_at(cutscene, 100, box.top), 0);
    }
    Ink lit = ink_of(
        cutscene, (ScrimOverlayView){.width = WIDE.width, .height = WIDE.height, .highlight = 2});
    assert_at_least(width_of(lit.lines[2]), 150);
    assert_int_equal(option_at(cutscene, lit.lines[2].left + 1, lit.lines[2].top + 1), 2);
}

TEST(many_options_stand_in_two_columns) {
    ScrimCutscene *cutscene = script("stage:choose({ 'm', 'm', 'm', 'm', 'm', 'm' })");
    Ink ink = ink_of(cutscene, WIDE);
    assert_int_equal(ink.line_count, 3);
    for (int row = 0; row < 3; row++) {
        Box box = ink.lines[row];
        assert_int_equal(option_at(cutscene, box.left, box.top), 2 * row + 1);
        assert_int_equal(option_at(cutscene, box.right, box.bottom), 2 * row + 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_keeps_within_the_margins_of_any_frame),
        cmocka_unit_test(words_keep_between_the_bars_of_a_letterbox),
        cmocka_unit_test(lines_are_balanced_and_centred_and_scale_with_the_frame),
        cmocka_unit_test(text_is_shaped_and_is_never_markup),
        cmocka_unit_test(a_missing_font_is_warned_of_once),
        cmocka_unit_test(subtitles_stack_in_order_and_fade_and_are_the_same_after_a_seek),
        cmocka_unit_test(an_option_is_found_where_it_is_drawn),
        cmocka_unit_test(many_options_stand_in_two_columns),
    };
    return cmocka_run_group_tests(tests, NULL, close_script);
}
