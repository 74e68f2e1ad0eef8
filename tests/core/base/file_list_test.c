#include "support.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void try_to_read(const char *path) {
    ScrimArena arena = {0};
    ScrimBytes contents;
    ScrimError error;
    scrim_file_read(path, 1 << 20, &arena, &contents, &error);
    scrim_arena_free(&arena);
}

static ScrimFileList list_of(const char *path) {
    ScrimFileList list = {0};
    scrim_file_list_begin(&list);
    try_to_read(path);
    scrim_file_list_end(&list);
    return list;
}

/// Keeps the file's number, size and time of modification.
static void overwrite_in_secret(const char *path, off_t place) {
    struct stat status;
    int file = open(path, O_WRONLY);
    require(file >= 0 && fstat(file, &status) == 0 && pwrite(file, "!", 1, place) == 1);
    require(futimens(file, (struct timespec[]){status.st_atim, status.st_mtim}) == 0);
    close(file);
}

TEST(lists_nest_and_hold_each_path_once) {
    const char *first = scratch_file("first", "1", 1), *missing = scratch_path("missing");
    ScrimFileList outer = {0};
    scrim_file_list_begin(&outer);
    scrim_file_list_begin(&outer);
    try_to_read(first);
    scrim_file_list_end(&outer);
    ScrimFileList inner = list_of(missing);
    try_to_read(first);
    scrim_file_list_end(&outer);
    try_to_read(scratch_path("afterwards"));
    require(outer.files.count == 2 && inner.files.count == 1);
    assert_string_equal(outer.files.items[1].path, missing);
    assert_true(outer.files.items[0].digest != 0 && outer.files.items[1].digest == 0);
    scrim_file_list_free(&outer);
    scrim_file_list_free(&inner);
}

TEST(only_other_contents_are_a_change) {
    static const char BYTES[200000];
    static const size_t SIZES[] = {1, 1 << 16, (1 << 16) + 1, sizeof BYTES};
    for (int index = 0; index < SCRIM_COUNT(SIZES); index++) {
        const char *path = scratch_file("model", BYTES, SIZES[index]);
        ScrimFileList list = list_of(path);
        scratch_file("model", BYTES, SIZES[index]);
        assert_false(scrim_file_list_changed(&list));
        overwrite_in_secret(path, (off_t)SIZES[index] - 1);
        assert_true(scrim_file_list_changed(&list));
        scrim_file_list_refresh(&list);
        assert_false(scrim_file_list_changed(&list));
        scrim_file_list_free(&list);
    }
}

TEST(so_are_coming_and_going_even_when_empty) {
    const char *path = scratch_path("late");
    ScrimFileList list = list_of(path);
    assert_false(scrim_file_list_changed(&list));
    scratch_file("late", "", 0);
    assert_true(scrim_file_list_changed(&list));
    scrim_file_list_refresh(&list);
    remove(path);
    assert_true(scrim_file_list_changed(&list));
    scrim_file_list_free(&list);
}

TEST(a_fresh_file_is_not_trusted_by_its_times_and_a_pipe_is_not_waited_for) {
    ScrimFileList list = list_of(scratch_file("fresh", "1", 1));
    assert_int_equal(list.files.items[0].stamp, 0);
    scrim_file_list_free(&list);
    require(mkfifo(scratch_path("pipe"), 0600) == 0);
    list = list_of(scratch_path("pipe"));
    assert_false(scrim_file_list_changed(&list));
    scrim_file_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_nest_and_hold_each_path_once),
        cmocka_unit_test(only_other_contents_are_a_change),
        cmocka_unit_test(so_are_coming_and_going_even_when_empty),
        cmocka_unit_test(a_fresh_file_is_not_trusted_by_its_times_and_a_pipe_is_not_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
