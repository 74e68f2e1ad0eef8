#include "encoder.h"

#include "console.h"
#include "interrupt.h"
#include "soundtrack.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

struct VideoFormat {
    const char *extension;
    const char *options;          ///< For ffmpeg, as words between spaces.
    const char *odd_size_options; ///< Those to add if a side is odd, or NULL.
    const char *sound_options;    ///< Or NULL, if it holds no sound.
    bool has_palette;
};

// Left to itself, ffmpeg converts with BT.601's matrix and tags nothing, and players then guess
// BT.709's. The frames keep sRGB's curve, and are tagged so.
#define YUV_OPTIONS                                                                                \
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp "    \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "            \
    "-pix_fmt yuv420p "

// An .mp4 has an edit list, which hides AAC's delay. A .webm gets Vorbis, since ffmpeg 5 makes up
// for Opus's delay twice there, and the sound then comes 6.5 ms early.
static const VideoFormat FORMATS[] = {
    {".mp4", YUV_OPTIONS "-c:v libx264 -crf 17 -movflags +faststart -f mp4", "-pix_fmt yuv444p",
     "-c:a aac -b:a 256k", false},
    {".webm", YUV_OPTIONS "-c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 3 -row-mt 1 -f webm", NULL,
     "-c:a libvorbis -q:a 7", false},
    // One palette for the whole film and an ordered dither, since the alternatives flicker.
    {".gif",
     "-vf split[frames][sample];[sample]palettegen[palette];[frames][palette]"
     "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif",
     NULL, NULL, true},
};

// Browsers slow down a faster GIF. ffmpeg holds all of its frames until it has the palette.
enum { GIF_HIGHEST_RATE = 50, GIF_MOST_MEGAPIXELS = 500 };
enum { MOST_WORDS = 64 };
/// The descriptor on which ffmpeg reads the sound: its "pipe:3".
enum { SOUND_DESCRIPTOR = 3 };

const VideoFormat *video_format_of(const char *path) {
    for (int index = 0; index < SCRIM_COUNT(FORMATS); index++) {
        if (scrim_path_has_extension(path, FORMATS[index].extension)) {
            return &FORMATS[index];
        }
    }
    return NULL;
}

static bool check_gif_limits(const Plan *plan, ScrimError *error) {
    double megapixels =
        1e-6 * plan->picture.width * plan->picture.height * plan_picture_count(plan);
    if (plan->frames_per_second > GIF_HIGHEST_RATE) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "%s: a GIF plays at most %d frames a second",
                          plan->path, GIF_HIGHEST_RATE);
    }
    return megapixels <= GIF_MOST_MEGAPIXELS ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                      "%s would have %.0f million pixels, and a GIF may have %d million; lower "
                      "--size or --fps, or write an .mp4",
                      plan->path, ceil(megapixels), GIF_MOST_MEGAPIXELS);
}

/// Fills a zeroed list of words. No text of the user's is split, or can pass for an option.
static bool compose_command(Encoder *encoder, const Plan *plan, char **words) {
    int width = plan->picture.width, height = plan->picture.height;
    const char *extra = width % 2 || height % 2 ? plan->format->odd_size_options : NULL;
    if (extra) {
        scrim_report(CONSOLE_WARNINGS,
                     "a size of %dx%d needs 4:4:4 colour, which some players cannot show; even "
                     "sides play everywhere",
                     width, height);
    }
    // Without -xerror, ffmpeg exits with 0 even if the disk fills up while it ends the file.
    char *line = scrim_arena_format(
        &encoder->arena,
        "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 "
        "-video_size %dx%d -framerate %.12f -i pipe:0 %s %s %s %s",
        width, height, plan->frames_per_second, encoder->sound ? "-f wav -i pipe:3" : "",
        plan->format->options, extra ? extra : "",
        encoder->sound ? plan->format->sound_options : "");
    if (!line) {
        return false;
    }
    char *rest;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        *words++ = word;
    }
    // Without "file:", a name with a colon in it would be taken for an address.
    *words = scrim_arena_format(&encoder->arena, "file:%s", encoder->draft);
    return *words;
}

/// Gives 0, or the number of the error.
static int spawn(Encoder *encoder, char **words) {
    int ends[2];
    if (!(encoder->messages = tmpfile()) || pipe(ends) != 0) {
        return errno;
    }
    // If ffmpeg held the end that we write to, its input would never end.
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(encoder->messages), STDERR_FILENO);
    if (encoder->sound) {
        posix_spawn_file_actions_adddup2(&actions, fileno(encoder->sound), SOUND_DESCRIPTOR);
    }
    // It inherits our blocked signals, so Ctrl-C reaches it only by way of our clean-up.
    int failure = posix_spawnp(&encoder->process, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    encoder->input = failure ? NULL : fdopen(ends[1], "wb");
    if (!encoder->input) {
        close(ends[1]);
        return failure ? failure : ENOMEM;
    }
    return 0;
}

static bool start(Encoder *encoder, const Plan *plan, ScrimError *error) {
    encoder->draft = scrim_file_draft(plan->path, &encoder->arena, error);
    if (!encoder->draft) {
        return false;
    }
    char *words[MOST_WORDS] = {0};
    encoder->bytes =
        SCRIM_NEW(&encoder->arena, uint8_t, (size_t)3 * plan->picture.width * plan->picture.height);
    if (!encoder->bytes || !compose_command(encoder, plan, words)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    int failure = spawn(encoder, words);
    return !failure ||
           SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                      "cannot start ffmpeg: %s. Install it, or render to name-%%04d.png",
                      strerror(failure));
}

bool encoder_open(Encoder *encoder, ScrimCutscene *cutscene, const Plan *plan, ScrimError *error) {
    *encoder = (Encoder){.path = plan->path};
    if (plan->format->has_palette && !check_gif_limits(plan, error)) {
        return false;
    }
    if (plan->format->sound_options &&
        !soundtrack_prepare(cutscene, plan, &encoder->sound, error)) {
        return false;
    }
    Litter *litter = interrupt_hold();
    bool started = start(encoder, plan, error);
    *litter = (Litter){encoder->process, encoder->draft};
    interrupt_release();
    return started;
}

/// Ends ffmpeg's input, and says whether it then ended well.
static bool await_ffmpeg(Encoder *encoder) {
    bool succeeded = encoder->input && fclose(encoder->input) == 0;
    encoder->input = NULL;
    // It is reaped only under the hold, so that an interrupt never kills a reused process id.
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)encoder->process, &ending, WEXITED | WNOWAIT);
    interrupt_hold()->process = 0;
    waitpid(encoder->process, NULL, 0);
    interrupt_release();
    encoder->process = 0;
    return succeeded && ending.si_code == CLD_EXITED && ending.si_status == 0;
}

static bool fail_with_complaint(const Encoder *encoder, ScrimError *error) {
    char complaint[1024];
    rewind(encoder->messages);
    size_t length = fread(complaint, 1, sizeof complaint, encoder->messages);
    length -= length > 0 && complaint[length - 1] == '\n';
    return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "ffmpeg could not write %s%s%.*s", encoder->path,
                      length > 0 ? ":\n" : "", (int)length, complaint);
}

bool encoder_write(Encoder *encoder, const ScrimPicture *picture, ScrimError *error) {
    size_t size = (size_t)3 * picture->width * picture->height;
    scrim_picture_to_rgb(picture, encoder->bytes);
    if (fwrite(encoder->bytes, 1, size, encoder->input) == size && fflush(encoder->input) == 0) {
        return true;
    }
    await_ffmpeg(encoder);
    return fail_with_complaint(encoder, error);
}

bool encoder_finish(Encoder *encoder, ScrimError *error) {
    if (!await_ffmpeg(encoder)) {
        return fail_with_complaint(encoder, error);
    }
    interrupt_hold()->file = NULL;
    bool published = scrim_file_publish(encoder->draft, encoder->path, error);
    interrupt_release();
    encoder->draft = NULL;
    return published;
}

void encoder_close(Encoder *encoder) {
    if (encoder->process > 0) {
        kill(encoder->process, SIGKILL);
        await_ffmpeg(encoder);
    }
    if (encoder->draft) {
        interrupt_hold()->file = NULL;
        unlink(encoder->draft);
        interrupt_release();
    }
    if (encoder->messages) {
        fclose(encoder->messages);
    }
    if (encoder->sound) {
        fclose(encoder->sound);
    }
    scrim_arena_free(&encoder->arena);
    *encoder = (Encoder){0};
}
