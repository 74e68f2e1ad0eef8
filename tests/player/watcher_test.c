#define _DEFAULT_SOURCE // NOLINT: for syscall
#include "support.h"

#include <scrim/watch.h>

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static ScrimWatcher *watcher;
static ScrimError error;
static bool is_at_limit;

/// Stands in for the C library's, since a test may not lower the machine's limit.
int inotify_add_watch(int inotify, const char *path, uint32_t mask) { // NOLINT
    errno = ENOSPC;
    return is_at_limit ? -1 : (int)syscall(SYS_inotify_add_watch, inotify, path, mask);
}

static void run(const char *line) {
    int ending;
    pid_t process = fork();
    if (process == 0) {
        execl("/bin/sh", "sh", "-ec", line, (char *)NULL);
        _exit(127);
    }
    require(waitpid(process, &ending, 0) == process && ending == 0);
}

static int set_up(void **fixture) {
    (void)fixture;
    is_at_limit = false;
    require(chdir(scratch_path(".")) == 0);
    run("rm -rf work; mkdir work; cd work; mkdir d; echo 1 > d/a; echo 1 > d/b");
    return chdir("work") != 0 || !(watcher = scrim_watcher_create(&error));
}

static int tear_down(void **fixture) {
    (void)fixture;
    scrim_watcher_destroy(watcher);
    return 0;
}

/// `other` and `meanwhile` may be NULL. The last is run between the reading and the watching.
static bool try_watching(const char *path, const char *other, const char *meanwhile) {
    ScrimFileList list = {0};
    scrim_file_list_begin(&list);
    scrim_file_note(path);
    scrim_file_note(other ? other : path);
    scrim_file_list_end(&list);
    if (meanwhile) {
        run(meanwhile);
    }
    bool is_set = scrim_watcher_set(watcher, &list, &error);
    scrim_file_list_free(&list);
    return is_set;
}

static void watch(const char *path) {
    require(try_watching(path, NULL, NULL));
}

static bool changes_within(double seconds) {
    bool has_changed;
    require(scrim_watcher_wait(watcher, seconds, &has_changed, &error));
    return has_changed;
}

/// The events are queued by now, so a busy machine cannot put a change past this.
static bool changes_soon(void) {
    bool has_changed = changes_within(0);
    return has_changed || changes_within(3 * SCRIM_WATCH_QUIET_SECONDS);
}

/// It is told once, and without the grace that an unfinished save gets.
#define assert_told(line) (run(line), assert_true(changes_soon()), assert_false(changes_soon()))
#define assert_untold(line) (run(line), assert_false(changes_soon()))

TEST(every_way_of_saving_is_told_each_time) {
    watch("d/a");
    for (int round = 0; round < 2; round++) {
        assert_told("echo 2 > d/a");
        assert_told("echo 3 >> d/a");
        assert_told("echo 4 > d/.a.new; mv d/.a.new d/a");
        assert_told("echo 5 > elsewhere; mv elsewhere d/a");
        assert_told("rm d/a; echo 6 > d/a");
        assert_told("mv d/a d/a~; echo 7 > d/a; rm d/a~");
        assert_told("echo 8 > c; rm d/a; ln c d/a; rm c");
        assert_told("chmod 600 d/a");
    }
}

TEST(other_names_and_reads_are_passed_over) {
    watch("d/a");
    assert_untold("cd d; for name in .a.swp a~ '#a#' 4913 a.tmp b; do echo x > $name; rm $name; "
                  "done; cat a > ../a; mkdir e");
    assert_false(changes_within(1.2 * SCRIM_WATCH_GRACE_SECONDS));
}

TEST(an_unfinished_save_is_given_time) {
    watch("d/a");
    assert_untold(": > d/a");
    assert_told("echo late > d/a");
    assert_untold("rm d/a");
    assert_told("echo late > d/a");
    int file = open("d/a", O_WRONLY | O_TRUNC);
    require(file >= 0 && write(file, "half", 4) == 4);
    assert_false(changes_soon());
    require(write(file, " and half", 9) == 9 && close(file) == 0);
    assert_true(changes_soon());
}

TEST(one_that_is_never_finished_is_told_in_the_end) {
    watch("d/a");
    run(": > d/a");
    assert_true(changes_within(60));
    run("rm d/a");
    assert_true(changes_within(60));
    assert_told("echo back > d/a");
}

TEST(files_saved_together_are_one_change) {
    require(try_watching("d/a", "d/b", NULL));
    assert_told("echo 2 > d/a; echo 2 > d/b");
    assert_untold(": > d/b; echo 3 > d/a");
    assert_told("echo 3 > d/b");
}

TEST(files_and_folders_need_not_exist_yet) {
    watch("x/y/../z/a");
    assert_untold("mkdir -p x/y x/z");
    assert_false(changes_within(1.2 * SCRIM_WATCH_GRACE_SECONDS));
    assert_told("echo 1 > x/z/a");
    watch("p/q/a");
    assert_told("mkdir -p p/q; echo 1 > p/q/a");
}

TEST(a_folder_may_be_replaced) {
    watch(scratch_path("work/d/a"));
    assert_told("rm -r d; mkdir d; echo 2 > d/a");
    assert_told("echo 3 > d/a");
    assert_told("mkdir new; echo 4 > new/a; mv d old; mv new d");
    assert_untold("echo 5 > old/a");
    assert_told("echo 6 > d/a");
}

TEST(links_are_followed_wherever_they_are_pointed) {
    run("mkdir e; echo 1 > e/b; ln -s d folder; mkdir l; ln -s ../folder/b l/one; "
        "ln -s \"$PWD/l/one\" two");
    watch("two");
    assert_told("echo 2 > d/b");
    assert_told("echo 3 > d/c; mv d/c d/b");
    assert_told("ln -sfn e folder");
    assert_untold("echo 4 > d/b");
    assert_told("echo 5 > e/b");
    assert_untold("ln -sfn ../two l/one");
    assert_told("rm l/one; echo 6 > l/one");
    run("ln d/a e/hard");
    watch("d/a");
    assert_told("echo 7 > e/hard");
}

TEST(a_save_between_reading_and_watching_is_not_lost) {
    require(try_watching("d/a", NULL, "echo 2 > d/a"));
    assert_true(changes_soon());
    require(try_watching("d/c", NULL, "echo 2 > d/c"));
    assert_true(changes_soon());
    require(try_watching("d/c", "d/b", "echo 3 > d/c"));
    assert_true(changes_soon());
    require(try_watching("d/a", NULL, "rm d/a"));
    assert_true(changes_within(60));
}

TEST(a_folder_tells_of_names_that_come_and_go) {
    watch("d");
    assert_untold("echo 2 > d/a; touch d/.swap");
    assert_told("touch d/c");
    assert_told("rm d/a");
}

TEST(a_flood_of_events_loses_no_save) {
    watch("d/a");
    // Two names in turn, since the system merges equal events.
    int files[] = {open("d/b", O_WRONLY), open("d/c", O_WRONLY | O_CREAT, 0600)};
    for (int count = 0; count < 20000; count++) {
        require(pwrite(files[count % 2], "x", 1, 0) == 1);
    }
    require(close(files[0]) == 0 && close(files[1]) == 0);
    run("echo 2 > d/a");
    assert_true(changes_within(60));
}

static int count_watches(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 64; descriptor++) {
        char line[512];
        snprintf(line, sizeof line, "/proc/self/fdinfo/%d", descriptor);
        FILE *file = fopen(line, "r");
        while (file && fgets(line, sizeof line, file)) {
            count += strncmp(line, "inotify wd:", 11) == 0;
        }
        require(!file || fclose(file) == 0);
    }
    return count;
}

TEST(watches_are_given_back) {
    run("mkdir -p x/y/z");
    watch("x/y/z/a");
    int deep = count_watches();
    watch("d/a");
    assert_int_equal(count_watches(), deep / 2);
    assert_untold("echo 1 > x/y/z/a");
}

TEST(at_the_limit_it_says_so_once_and_looks_instead) {
    is_at_limit = true;
    assert_false(try_watching("d/a", NULL, NULL));
    assert_int_equal(error.code, SCRIM_ERROR_LIMIT);
    assert_contains(error.message, "cannot watch d/a");
    assert_contains(error.message, "fs.inotify.max_user_watches");
    watch("d/a");
    assert_false(changes_soon());
    run("echo 2 > d/a");
    assert_true(changes_within(60));
}

static void *change_the_list(void *unused) {
    require(try_watching("d/b", NULL, "echo 2 > d/b"));
    return unused;
}

TEST(another_thread_can_wake_it_or_change_the_list) {
    pthread_t thread;
    watch("d/a");
    scrim_watcher_wake(watcher);
    assert_false(changes_within(INFINITY));
    require(pthread_create(&thread, NULL, change_the_list, NULL) == 0);
    assert_true(changes_within(60));
    pthread_join(thread, NULL);
}

#define WATCH_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WATCH_TEST(every_way_of_saving_is_told_each_time),
        WATCH_TEST(other_names_and_reads_are_passed_over),
        WATCH_TEST(an_unfinished_save_is_given_time),
        WATCH_TEST(one_that_is_never_finished_is_told_in_the_end),
        WATCH_TEST(files_saved_together_are_one_change),
        WATCH_TEST(files_and_folders_need_not_exist_yet),
        WATCH_TEST(a_folder_may_be_replaced),
        WATCH_TEST(links_are_followed_wherever_they_are_pointed),
        WATCH_TEST(a_save_between_reading_and_watching_is_not_lost),
        WATCH_TEST(a_folder_tells_of_names_that_come_and_go),
        WATCH_TEST(a_flood_of_events_loses_no_save),
        WATCH_TEST(watches_are_given_back),
        WATCH_TEST(at_the_limit_it_says_so_once_and_looks_instead),
        WATCH_TEST(another_thread_can_wake_it_or_change_the_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
