// Starting and stopping the player's threads.
#include "player.h"

#include "window/window.h"
#include "worker/worker.h"

#include <signal.h>

typedef struct Player {
    Desk desk;
    Controls controls;
    Window window;
    sigset_t interrupts;
} Player;

/// Threads that start later inherit the block, and so only one of them hears an interrupt.
static void block_interrupts(sigset_t *interrupts) {
    sigemptyset(interrupts);
    sigaddset(interrupts, SIGINT);
    sigaddset(interrupts, SIGTERM);
    pthread_sigmask(SIG_BLOCK, interrupts, NULL);
}

static void *await_interrupt(void *context) {
    Player *player = context;
    int received;
    sigwait(&player->interrupts, &received);
    desk_hold(&player->desk)->quits = true;
    desk_release(&player->desk);
    window_wake();
    return NULL;
}

static bool serve_window(Player *player, ScrimError *error) {
    pthread_t listener;
    if (!thread_start(&listener, await_interrupt, player, error)) {
        return false;
    }
    bool is_well = true;
    while (is_well && !player->controls.wants_to_quit && !desk_read(&player->desk).quits) {
        is_well = window_turn(&player->window, error);
    }
    pthread_kill(listener, SIGINT);
    pthread_join(listener, NULL);
    // Should closing take long, as behind a slow picture, another interrupt ends it at once.
    pthread_sigmask(SIG_UNBLOCK, &player->interrupts, NULL);
    return is_well;
}

static bool play(Player *player, const PlayerOptions *options, ScrimError *error) {
    WorkerOptions work = {options->script, options->cutscene, options->errors,
                          player->controls.speaker, options->film};
    Worker *worker = worker_start(&player->desk, &work, error);
    bool is_well = worker && serve_window(player, error);
    worker_stop(worker);
    return is_well;
}

bool player_run(const PlayerOptions *options, ScrimError *error) {
    Orders orders = {.transport = transport_default(), .pointer = {-1, -1}};
    orders.transport.playhead = options->tick;
    orders.transport.is_playing = !options->is_paused;
    double aspect = (double)options->film.width / options->film.height;
    Player player = {.controls = {.desk = &player.desk, .aspect = aspect}};
    Controls *controls = &player.controls;
    block_interrupts(&player.interrupts);
    desk_open(&player.desk, &orders, window_wake);
    desk_collect(&player.desk, &controls->report);
    keys_list(&controls->keys);
    controls->speaker = speaker_open();
    bool is_well = (controls->panel = scrim_panel_create(error)) &&
                   window_open(&player.window, options->script, controls, error) &&
                   play(&player, options, error);
    speaker_close(controls->speaker);
    window_close(&player.window);
    scrim_panel_destroy(controls->panel);
    report_free(&controls->report);
    desk_close(&player.desk);
    return is_well;
}
