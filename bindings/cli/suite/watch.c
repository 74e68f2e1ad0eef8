// `scrim test --watch`. Each test file keeps the list of what it used, and is due again when one of
// those has other contents.
//
// A file that changes while tests run may be a save, or may be a test's own scratch file, and the
// system does not say who wrote it. Test files, and files that have changed while no test ran, are
// known to be the author's. Any other gets one more run, and no more, so that the runs end.
#include "console.h"
#include "trial.h"

#include <scrim/base/hash.h>
#include <scrim/watch.h>

#include <signal.h>
#include <string.h>
#include <unistd.h>

/// After so many with no rest, a data file is being written by a test as well as by the author.
enum { MOST_ROUNDS = 8 };

typedef struct Member {
    char *file;
    Suite suite;
    ScrimFileList used;
    bool is_new, is_due;
} Member;

typedef struct Vigil {
    const SuiteOptions *options;
    Suite found;
    SCRIM_ARRAY(Member) members; ///< In the order of the files that were found.
    ScrimFileList authored;
    bool has_lost_member;
    int rounds; ///< Since the last wait.
} Vigil;

/// For the signal handler.
static ScrimWatcher *watcher;
static volatile sig_atomic_t is_interrupted;

static void note_signal(int number) {
    is_interrupted = is_interrupted || number != SIGCHLD;
    scrim_watcher_wake(watcher); // NOLINT(bugprone-signal-handler): it only writes to a descriptor
}

static void handle_signals(void (*handler)(int)) {
    const int numbers[] = {SIGINT, SIGTERM, SIGCHLD};
    for (int index = 0; index < SCRIM_COUNT(numbers); index++) {
        sigaction(numbers[index],
                  &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
    }
}

static ScrimFileList list_of(ScrimListedFile *file) {
    return (ScrimFileList){.files = {file, 1, 1}};
}

static void add_path(ScrimFileList *list, const char *path) {
    ScrimFileList one = list_of(&(ScrimListedFile){.path = path});
    scrim_file_list_merge(list, &one);
}

static bool has_changed(ScrimListedFile *file) {
    ScrimFileList one = list_of(file);
    return scrim_file_list_changed(&one);
}

static bool is_authored(const Vigil *vigil, const char *path) {
    if (vigil->rounds >= MOST_ROUNDS && !scrim_path_has_extension(path, ".lua")) {
        return false;
    }
    for (int index = 0; index < vigil->authored.files.count; index++) {
        if (strcmp(vigil->authored.files.items[index].path, path) == 0) {
            return true;
        }
    }
    return false;
}

static void free_member(Member *member) {
    scrim_free(member->file);
    suite_free(&member->suite);
    scrim_file_list_free(&member->used);
}

static bool add_member(Vigil *vigil, int place, const char *file) {
    Member member = {scrim_allocate(strlen(file) + 1, 1), .is_new = true, .is_due = true};
    if (!member.file || !SCRIM_PUSH(vigil->members, member)) {
        scrim_free(member.file);
        return false;
    }
    memcpy(member.file, file, strlen(file) + 1);
    add_path(&member.used, file);
    add_path(&vigil->authored, file);
    Member *at = &vigil->members.items[place];
    memmove(at + 1, at, (size_t)(vigil->members.count - 1 - place) * sizeof *at);
    *at = member;
    return true;
}

static void remove_member(Vigil *vigil, int place) {
    Member *at = &vigil->members.items[place];
    fputs("Gone: ", stdout);
    console_print_name(at->file);
    putchar('\n');
    free_member(at);
    memmove(at, at + 1, (size_t)(--vigil->members.count - place) * sizeof *at);
    vigil->has_lost_member = true;
}

/// Both lists are sorted.
static bool match_members(Vigil *vigil, ScrimError *error) {
    for (int place = 0; place < vigil->found.files.count || place < vigil->members.count;) {
        int order = place == vigil->found.files.count ? -1
                    : place == vigil->members.count
                        ? 1
                        : strcmp(vigil->members.items[place].file, vigil->found.files.items[place]);
        if (order < 0) {
            remove_member(vigil, place);
        } else if (order > 0 && !add_member(vigil, place, vigil->found.files.items[place])) {
            return SCRIM_FAIL_MEMORY(error);
        }
        place += order >= 0;
    }
    return true;
}

/// Trouble with watching is told, and is no reason to stop.
static void arm(const Vigil *vigil) {
    ScrimFileList all = {0};
    ScrimError error;
    for (int index = 0; index < vigil->members.count; index++) {
        scrim_file_list_merge(&all, &vigil->members.items[index].used);
    }
    for (int index = 0; index < vigil->found.folders.count; index++) {
        add_path(&all, vigil->found.folders.items[index]);
    }
    if (!scrim_watcher_set(watcher, &all, &error)) {
        scrim_report(CONSOLE_WARNINGS, "%s", error.message);
    }
    scrim_file_list_free(&all);
}

static void await_news(void) {
    ScrimError error;
    bool is_changed;
    if (!is_interrupted && !scrim_watcher_wait(watcher, INFINITY, &is_changed, &error)) {
        scrim_report(CONSOLE_WARNINGS, "%s", error.message);
    }
}

static uint64_t digest_folders(const Suite *suite) {
    uint64_t digest = 0;
    for (int index = 0; index < suite->folders.count; index++) {
        const char *folder = suite->folders.items[index];
        digest += scrim_hash_bytes(0, folder, strlen(folder));
    }
    return digest;
}

/// A new folder may get a file before it gets its watch, and so is searched once more.
static bool discover(Vigil *vigil, ScrimError *error) {
    for (bool is_new = true; is_new && !is_interrupted;) {
        Suite found = {0};
        if (!suite_discover(&found, vigil->options->paths, vigil->options->path_count, error)) {
            // A folder may go in mid-search, as on a change of branch, and its parent then tells.
            suite_free(&found);
            if (vigil->found.folders.count > 0) {
                console_print_error(error);
            }
            return vigil->found.folders.count > 0;
        }
        is_new = digest_folders(&found) != digest_folders(&vigil->found);
        suite_free(&vigil->found);
        vigil->found = found;
        if (!match_members(vigil, error)) {
            return false;
        }
        arm(vigil);
    }
    return true;
}

/// Gives whether the change calls for a run.
static bool judge_change(Vigil *vigil, ScrimListedFile *file) {
    if (vigil->rounds == 0) {
        add_path(&vigil->authored, file->path);
    }
    bool is_gone = access(file->path, F_OK) != 0;
    if (is_authored(vigil, file->path) || (vigil->rounds == 1 && !is_gone)) {
        return true;
    }
    ScrimFileList one = list_of(file);
    scrim_file_list_refresh(&one);
    return false;
}

/// Gives whether any member is due, and names the files that are the cause.
static bool find_due(Vigil *vigil) {
    ScrimFileList causes = {0};
    bool is_any_due = false;
    for (int index = 0; index < vigil->members.count; index++) {
        Member *member = &vigil->members.items[index];
        for (int place = 0; !member->is_new && place < member->used.files.count; place++) {
            ScrimListedFile *file = &member->used.files.items[place];
            if (has_changed(file) && judge_change(vigil, file)) {
                member->is_due = true;
                add_path(&causes, file->path);
            }
        }
        is_any_due |= member->is_due;
    }
    for (int index = 0; index < causes.files.count; index++) {
        fputs("Changed: ", stdout);
        console_print_name(causes.files.items[index].path);
        putchar('\n');
    }
    scrim_file_list_free(&causes);
    return is_any_due;
}

static bool is_outdated(const Vigil *vigil, Member *member) {
    for (int index = 0; index < member->used.files.count; index++) {
        ScrimListedFile *file = &member->used.files.items[index];
        if (is_authored(vigil, file->path) && has_changed(file)) {
            return true;
        }
    }
    return false;
}

/// A save by the author stops it, and leaves it due.
static bool run_member(Vigil *vigil, Member *member, ScrimError *error) {
    Trial trial;
    member->is_new = false;
    suite_free(&member->suite);
    scrim_file_list_refresh(&member->used);
    if (!trial_start(&trial, member->file, vigil->options, error)) {
        return false;
    }
    while (!trial_has_ended(&trial)) {
        if (is_interrupted || is_outdated(vigil, member)) {
            trial_stop(&trial);
            return true;
        }
        await_news();
    }
    if (is_interrupted) {
        fclose(trial.report);
        return true;
    }
    ScrimFileList used = {0};
    bool is_finished = trial_finish(&trial, &member->suite, &used, error);
    if (used.is_partial) {
        scrim_file_list_merge(&used, &member->used);
    }
    scrim_file_list_free(&member->used);
    member->used = used;
    member->is_due = false;
    return is_finished;
}

/// The count is of every test as it last ran, so that no failure drops out of sight.
static bool sum_up(const Vigil *vigil, ScrimError *error) {
    Suite whole = {0};
    bool has_room = true;
    for (int index = 0; has_room && index < vigil->members.count; index++) {
        const Member *member = &vigil->members.items[index];
        has_room = SCRIM_PUSH(whole.files, member->file);
        for (int place = 0; has_room && place < member->suite.results.count; place++) {
            has_room = SCRIM_PUSH(whole.results, member->suite.results.items[place]);
        }
        if (suite_count_failures(member->suite.results.items, member->suite.results.count) > 0) {
            fputs("Failing: ", stdout);
            console_print_name(member->file);
            putchar('\n');
        }
    }
    ScrimError trouble;
    const char *junit = vigil->options->junit;
    if ((junit && !suite_write_junit(&whole, junit, &trouble)) ||
        !suite_check_has_tests(&whole, vigil->options, &trouble)) {
        console_print_error(&trouble);
    }
    suite_print_count(&whole);
    puts("Watching for saves. Ctrl-C ends.\n");
    suite_free(&whole);
    return has_room || SCRIM_FAIL_MEMORY(error);
}

static bool run_round(Vigil *vigil, ScrimError *error) {
    bool is_well = true;
    for (int index = 0; is_well && !is_interrupted && index < vigil->members.count; index++) {
        Member *member = &vigil->members.items[index];
        is_well = !member->is_due || run_member(vigil, member, error);
    }
    vigil->rounds++;
    return is_well;
}

bool suite_watch(const SuiteOptions *options, ScrimError *error) {
    Vigil vigil = {.options = options};
    bool is_well = (watcher = scrim_watcher_create(error)) != NULL, has_news = true;
    handle_signals(is_well ? note_signal : SIG_DFL);
    while (is_well && (is_well = discover(&vigil, error)) && !is_interrupted) {
        if (find_due(&vigil)) {
            is_well = run_round(&vigil, error);
            has_news = true;
        } else {
            is_well = !(has_news || vigil.has_lost_member) || sum_up(&vigil, error);
            has_news = vigil.has_lost_member = false;
            vigil.rounds = 0;
            await_news();
        }
    }
    handle_signals(SIG_DFL);
    scrim_watcher_destroy(watcher);
    for (int index = 0; index < vigil.members.count; index++) {
        free_member(&vigil.members.items[index]);
    }
    scrim_free(vigil.members.items);
    suite_free(&vigil.found);
    scrim_file_list_free(&vigil.authored);
    return is_well;
}
