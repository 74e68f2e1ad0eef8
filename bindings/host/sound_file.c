#include "sound_file.h"

#include <sndfile.h>
#include <soxr.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HIGHEST_RATE = 768000, BLOCK_FRAMES = 4096, SURROUND = 8 };

/// Float files may pass full scale, but none that is sound passes it by 60 dB.
#define LOUDEST_SAMPLE 1000.0f

typedef struct Decoder {
    const char *path;
    SNDFILE *file;
    SF_INFO info;
    int rate, channel_count; ///< Of the result.
    int most_seconds;
    ScrimVec2 *shares; ///< Of each of the file's channels, in the left and the right.
    float *block;
    soxr_t resampler; ///< Or NULL.
    int64_t frames_read;
    SCRIM_ARRAY(float) samples;
    ScrimArena scratch;
} Decoder;

static bool fail_truncated(const Decoder *decoder, double seconds, ScrimError *error) {
    return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT,
                      "%s is cut short or damaged: its sound breaks off after %.2f s",
                      decoder->path, seconds);
}

static bool check_length(const Decoder *decoder, int64_t frames, ScrimError *error) {
    return frames <= (int64_t)decoder->most_seconds * decoder->info.samplerate ||
           SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "%s lasts longer than the limit of %d minutes",
                      decoder->path, decoder->most_seconds / 60);
}

/// libsndfile shortens a WAV to what is there without a word, but still tells what was promised.
static bool lacks_promised_bytes(SNDFILE *file, off_t file_size) {
    // A program that writes to a pipe cannot go back for the size, and gives a huge one.
    enum { UNKNOWN_SIZE = 0x7fff0000, SMALLEST_HEADER = 44 };
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    const SF_CHUNK_ITERATOR *found = sf_get_chunk_iterator(file, &chunk);
    return found && sf_get_chunk_size(found, &chunk) == SF_ERR_NO_ERROR &&
           chunk.datalen < UNKNOWN_SIZE && (off_t)chunk.datalen + SMALLEST_HEADER > file_size;
}

static bool open_file(Decoder *decoder, int descriptor, ScrimError *error) {
    const char *path = decoder->path;
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "cannot read %s: it is %s", path,
                          S_ISREG(status.st_mode) ? "empty" : "not a regular file");
    }
    // It closes what it is given when it fails, whatever it is told.
    if (!(decoder->file = sf_open_fd(dup(descriptor), SFM_READ, &decoder->info, SF_TRUE))) {
        return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "cannot read %s as WAV, FLAC or Ogg: %s", path,
                          sf_strerror(NULL));
    }
    const SF_INFO *info = &decoder->info;
    if (info->samplerate > HIGHEST_RATE) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "%s has %d samples a second; the limit is %d",
                          path, info->samplerate, HIGHEST_RATE);
    }
    if (info->frames == SF_COUNT_MAX) {
        return true;
    }
    return check_length(decoder, info->frames, error) &&
           (!lacks_promised_bytes(decoder->file, status.st_size) ||
            fail_truncated(decoder, (double)info->frames / info->samplerate, error));
}

/// ITU-R BS.775's: the centre and the surrounds at -3 dB, and no low-frequency effects.
static ScrimVec2 share_of(char speaker) {
    const float HALF_POWER = 0.70710678f;
    switch (speaker) {
    case 'L':
        return (ScrimVec2){1, 0};
    case 'R':
        return (ScrimVec2){0, 1};
    case 'l':
        return (ScrimVec2){HALF_POWER, 0};
    case 'r':
        return (ScrimVec2){0, HALF_POWER};
    case 'C':
        return (ScrimVec2){HALF_POWER, HALF_POWER};
    default:
        return (ScrimVec2){0, 0};
    }
}

static char speaker_of(int place) {
    switch (place) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
        return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
        return 'R';
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
        return 'l';
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
        return 'r';
    case SF_CHANNEL_MAP_LFE:
        return '-';
    default:
        return 'C';
    }
}

/// A WAV may say where its speakers stand. Otherwise the format has an order for each count.
static void place_speakers(Decoder *decoder) {
    static const char *const USUAL[SURROUND + 1] = {"",      "L",      "LR",      "LRC",     "LRlr",
                                                    "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    static const char *const OGG[SURROUND + 1] = {"",      "L",      "LR",      "LCR",     "LRlr",
                                                  "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};
    int count = decoder->info.channels, places[SURROUND];
    bool is_ogg = (decoder->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    bool is_mapped =
        count > 2 && count <= SURROUND &&
        sf_command(decoder->file, SFC_GET_CHANNEL_MAP_INFO, places, count * (int)sizeof *places);
    for (int channel = 0; channel < count; channel++) {
        float even = 1 / sqrtf((float)count);
        decoder->shares[channel] = count > SURROUND ? (ScrimVec2){even, even}
                                   : is_mapped      ? share_of(speaker_of(places[channel]))
                                               : share_of((is_ogg ? OGG : USUAL)[count][channel]);
    }
}

/// Room for this many of the file's frames, at the result's rate.
static bool make_room(Decoder *decoder, int64_t frames, ScrimError *error) {
    int64_t wanted = frames * decoder->rate / decoder->info.samplerate + 2;
    return SCRIM_RESERVE(decoder->samples, (int)wanted * decoder->channel_count) ||
           SCRIM_FAIL_MEMORY(error);
}

static bool prepare(Decoder *decoder, ScrimError *error) {
    const SF_INFO *info = &decoder->info;
    decoder->rate = decoder->rate > 0 ? decoder->rate : info->samplerate;
    decoder->channel_count = info->channels == 1 ? 1 : 2;
    decoder->shares = SCRIM_NEW(&decoder->scratch, ScrimVec2, (size_t)info->channels);
    decoder->block = SCRIM_NEW(&decoder->scratch, float, (size_t)info->channels *BLOCK_FRAMES);
    if (!decoder->shares || !decoder->block) {
        return SCRIM_FAIL_MEMORY(error);
    }
    place_speakers(decoder);
    soxr_error_t problem = NULL;
    if (decoder->rate != info->samplerate) {
        decoder->resampler =
            soxr_create(info->samplerate, decoder->rate, (unsigned)decoder->channel_count, &problem,
                        NULL, NULL, NULL);
    }
    return problem ? SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED, "cannot resample %s: %s",
                                decoder->path, problem)
                   : make_room(decoder, info->frames == SF_COUNT_MAX ? 0 : info->frames, error);
}

/// Folds the block down, in place.
static bool fold_block(Decoder *decoder, int frames, ScrimError *error) {
    for (int frame = 0; frame < frames; frame++) {
        float sides[2] = {0};
        for (int channel = 0; channel < decoder->info.channels; channel++) {
            float sample = decoder->block[frame * decoder->info.channels + channel];
            if (!(fabsf(sample) <= LOUDEST_SAMPLE)) {
                return SCRIM_FAIL(
                    error, SCRIM_ERROR_FORMAT, "%s has a sample of %g at %.2f s", decoder->path,
                    sample, (double)(decoder->frames_read + frame) / decoder->info.samplerate);
            }
            sides[0] += decoder->shares[channel].x * sample;
            sides[1] += decoder->shares[channel].y * sample;
        }
        for (int side = 0; side < decoder->channel_count; side++) {
            decoder->block[frame * decoder->channel_count + side] = sides[side];
        }
    }
    return true;
}

/// Adds the block to the result. No frames mark the end, and drain the resampler.
static bool keep_block(Decoder *decoder, int frames, ScrimError *error) {
    decoder->frames_read += frames;
    if (!check_length(decoder, decoder->frames_read, error) ||
        !make_room(decoder, decoder->frames_read, error)) {
        return false;
    }
    float *end = &decoder->samples.items[decoder->samples.count];
    size_t made = (size_t)frames;
    size_t room = (size_t)(decoder->samples.capacity - decoder->samples.count) /
                  (size_t)decoder->channel_count;
    soxr_error_t problem = NULL;
    if (decoder->resampler) {
        problem = soxr_process(decoder->resampler, frames > 0 ? decoder->block : NULL,
                               (size_t)frames, NULL, end, room, &made);
    } else {
        memcpy(end, decoder->block, made * (size_t)decoder->channel_count * sizeof *end);
    }
    decoder->samples.count += (int)made * decoder->channel_count;
    return !problem || SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED, "cannot resample %s: %s",
                                  decoder->path, problem);
}

static bool decode(Decoder *decoder, ScrimError *error) {
    const SF_INFO *info = &decoder->info;
    int frames;
    bool is_damaged = false;
    do {
        frames = (int)sf_readf_float(decoder->file, decoder->block, BLOCK_FRAMES);
        is_damaged = sf_error(decoder->file) != SF_ERR_NO_ERROR;
        if (!fold_block(decoder, frames, error) || !keep_block(decoder, frames, error)) {
            return false;
        }
    } while (frames > 0 && !is_damaged);
    // An Ogg's length is on its last page, so one that has none has lost its end.
    bool is_short = info->frames == SF_COUNT_MAX
                        ? (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG
                        : decoder->frames_read < info->frames;
    if (is_damaged || is_short) {
        return fail_truncated(decoder, (double)decoder->frames_read / info->samplerate, error);
    }
    return decoder->samples.count > 0 ||
           SCRIM_FAIL(error, SCRIM_ERROR_FORMAT, "%s has no samples", decoder->path);
}

bool scrim_sound_read(const char *path, int rate, int most_seconds, ScrimSound *sound,
                      ScrimError *error) {
    Decoder decoder = {.path = path, .rate = rate, .most_seconds = most_seconds};
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    bool is_read = open_file(&decoder, descriptor, error) && prepare(&decoder, error) &&
                   decode(&decoder, error);
    if (is_read) {
        *sound = (ScrimSound){decoder.rate, decoder.channel_count,
                              decoder.samples.count / decoder.channel_count, decoder.samples.items};
    } else {
        scrim_free(decoder.samples.items);
    }
    soxr_delete(decoder.resampler);
    sf_close(decoder.file);
    if (descriptor >= 0) {
        close(descriptor);
    }
    scrim_arena_free(&decoder.scratch);
    return is_read;
}
