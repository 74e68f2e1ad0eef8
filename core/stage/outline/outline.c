// Gathering a stage's cues and moments, and sorting them into tracks.
#include "draft.h"

#include <stdlib.h>
#include <string.h>

static void gather_cues(Draft *draft) {
    const Journal *journal = &draft->stage->journal;
    if (!SCRIM_RESERVE(draft->uses, journal->cues.count + 1)) {
        draft->has_failed = true;
        return;
    }
    for (int number = 0; number < journal->cues.count; number++) {
        const Cue *cue = &journal->cues.items[number];
        draft->uses.items[draft->uses.count++] = (Use){.cue = cue,
                                                       .released = SCRIM_NEVER,
                                                       .is_left_out = !cue->is_bound,
                                                       .clip = {.order = number, .repeats = 1}};
    }
    for (int index = 0; index < journal->commands.count; index++) {
        Command command = journal->commands.items[index];
        Use *use = command.type == COMMAND_RELEASE ? &draft->uses.items[command.subject] : NULL;
        if (use && use->released == SCRIM_NEVER) {
            use->released = command.tick;
            use->fade = command.fade;
        }
    }
}

static bool is_plain_set(const Use *use) {
    const Cue *cue = use->cue;
    bool is_plain = !use->is_left_out && !cue->clip && cue->kind == SCRIM_CLIP_SET &&
                    cue->span.end == SCRIM_NEVER && cue->span.blending.first == 0;
    for (int index = 0; is_plain && index < cue->settings.count; index++) {
        is_plain = cue->settings.items[index].keys.count == 0;
    }
    return is_plain;
}

/// The same for the `:set`s that one line makes of the same fields of one target.
static uint64_t digest_set(const Cue *cue) {
    uint64_t digest = scrim_hash_text(0, cue->source.file ? cue->source.file : "");
    digest = scrim_hash_integer(digest, (uint64_t)cue->source.line);
    digest = scrim_hash_bytes(digest, &cue->target, sizeof cue->target);
    for (int index = 0; index < cue->settings.count; index++) {
        digest = scrim_hash_integer(digest, cue->settings.items[index].slot.offset);
    }
    return digest;
}

/// A script that animates by `:set` makes one clip, and not one for each tick.
static void join_repeats(Draft *draft) {
    typedef struct Chain {
        Use *first, *last;
    } Chain;
    for (int number = 0; number < draft->uses.count && !draft->has_failed; number++) {
        Use *use = &draft->uses.items[number];
        if (!is_plain_set(use)) {
            continue;
        }
        uint64_t key = digest_set(use->cue);
        Chain *chain = scrim_draft_recall(draft, key);
        if (chain && use->cue->started <= chain->last->cue->started + 1) {
            chain->first->clip.repeats = use->cue->started - chain->first->cue->started + 1;
            chain->last->next_repeat = number;
            chain->last = use;
            use->is_left_out = true;
            continue;
        }
        chain = chain ? chain : scrim_draft_check(draft, SCRIM_NEW(&draft->scratch, Chain, 1));
        if (chain) {
            *chain = (Chain){use, use};
            scrim_draft_keep(draft, key, chain);
        }
    }
}

static const char *name_target(Draft *draft, const Cue *cue) {
    const ScrimData *written = cue->clip ? scrim_data_field(cue->clip->fields, "target") : NULL;
    const char *name = written && written->type == SCRIM_DATA_TEXT ? written->text : "";
    if (!cue->clip && cue->target.object > STAGE_OBJECT) {
        name = draft->stage->journal.objects.items[cue->target.object]->name;
    }
    if (!cue->clip && cue->target.bone >= 0) {
        name = scrim_draft_check(draft,
                                 scrim_arena_format(&draft->scratch, "%s/%s", name,
                                                    scrim_stage_name(draft->stage, cue->target)));
    }
    return scrim_draft_text(draft, !name || strcmp(name, "stage") == 0 ? "" : name);
}

/// An object's bones and parts come straight after it.
static int compare_targets(const char *a, const char *b) {
    if (a == b) {
        return 0;
    }
    for (; *a && *a == *b; a++, b++) {
    }
    return (*a == '/' ? 1 : (unsigned char)*a) - (*b == '/' ? 1 : (unsigned char)*b);
}

/// Nested timelines and shots lead, as they give the rest its shape.
static int rank(ScrimClipKind kind) {
    return kind == SCRIM_CLIP_SHOT       ? -2
           : kind == SCRIM_CLIP_TIMELINE ? -1
           : kind == SCRIM_CLIP_SET      ? SCRIM_CLIP_KIND_COUNT
                                         : (int)kind;
}

static int compare_tracks(const Use *a, const Use *b) {
    int order = compare_targets(a->target, b->target);
    return order ? order : rank(a->cue->kind) - rank(b->cue->kind);
}

static int compare_uses(const void *first, const void *second) {
    const Use *a = *(Use *const *)first, *b = *(Use *const *)second;
    int order = compare_tracks(a, b);
    order = order ? order : a->clip.start - b->clip.start;
    return order ? order : (a > b) - (a < b);
}

static void fill_tracks(Draft *draft, ScrimOutline *outline, Use **uses, int count) {
    int track_count = 0;
    for (int index = 0; index < count; index++) {
        track_count += index == 0 || compare_tracks(uses[index - 1], uses[index]) != 0;
    }
    ScrimOutlineTrack *tracks = SCRIM_NEW(draft->arena, ScrimOutlineTrack, (size_t)track_count);
    ScrimOutlineClip *clips = SCRIM_NEW(draft->arena, ScrimOutlineClip, (size_t)count);
    if (!scrim_draft_check(draft, tracks) || !scrim_draft_check(draft, clips)) {
        return;
    }
    for (int first = 0, track = 0; first < count; track++) {
        int end = first + 1;
        while (end < count && compare_tracks(uses[first], uses[end]) == 0) {
            end++;
        }
        tracks[track] =
            (ScrimOutlineTrack){uses[first]->cue->kind, uses[first]->target, first, end - first};
        scrim_draft_cover(draft, &uses[first], end - first);
        for (; first < end; first++) {
            ScrimOutlineClip *clip = &clips[first];
            *clip = uses[first]->clip;
            clip->track = track;
            if (tracks[track].kind == SCRIM_CLIP_SHOT) {
                scrim_draft_moment(draft, SCRIM_MOMENT_SHOT, clip->start, clip->start, clip->name);
            }
        }
    }
    outline->tracks = tracks;
    outline->track_count = track_count;
    outline->clips = clips;
    outline->clip_count = count;
}

static void sort_into_tracks(Draft *draft, ScrimOutline *outline) {
    Use **uses =
        scrim_draft_check(draft, SCRIM_NEW(&draft->scratch, Use *, (size_t)draft->uses.count));
    int count = 0;
    for (int index = 0; index < draft->uses.count && !draft->has_failed; index++) {
        Use *use = &draft->uses.items[index];
        if (!use->is_left_out) {
            use->target = name_target(draft, use->cue);
            scrim_draft_place(draft, use);
            uses[count] = use;
            count += !use->is_left_out;
        }
    }
    if (!draft->has_failed) {
        qsort(uses, (size_t)count, sizeof(Use *), compare_uses);
        fill_tracks(draft, outline, uses, count);
    }
}

static void gather_moments(Draft *draft) {
    const Journal *journal = &draft->stage->journal;
    for (int index = 0; index < journal->markers.count; index++) {
        ScrimEvent marker = journal->markers.items[index];
        scrim_draft_moment(draft, SCRIM_MOMENT_MARKER, marker.tick, marker.tick, marker.name);
    }
    for (int index = 0; index < journal->events.count; index++) {
        ScrimEvent event = journal->events.items[index];
        scrim_draft_moment(draft, SCRIM_MOMENT_EVENT, event.tick, event.tick, event.name);
    }
    for (int number = 0; number < scrim_stage_question_count(draft->stage); number++) {
        ScrimQuestion question = scrim_stage_question(draft->stage, number);
        const char *answer = question.answer > 0 ? question.options[question.answer - 1] : "";
        scrim_draft_moment(draft, SCRIM_MOMENT_QUESTION, question.asked, question.answered, answer);
    }
}

static int compare_moments(const void *first, const void *second) {
    const ScrimMoment *a = first, *b = second;
    int order = a->tick != b->tick ? a->tick - b->tick : (int)a->kind - (int)b->kind;
    return order ? order : strcmp(a->name, b->name);
}

static void keep_moments(Draft *draft, ScrimOutline *outline) {
    size_t count = (size_t)draft->moments.count;
    if (count > 0 && !draft->has_failed) {
        qsort(draft->moments.items, count, sizeof(ScrimMoment), compare_moments);
        outline->moments =
            scrim_draft_check(draft, scrim_arena_copy(draft->arena, draft->moments.items, count,
                                                      sizeof(ScrimMoment)));
        outline->moment_count = draft->moments.count;
    }
}

ScrimOutline *scrim_stage_outline(const ScrimStage *stage, ScrimError *error) {
    ScrimOutline *outline = scrim_allocate(1, sizeof *outline);
    if (!outline) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    Draft draft = {.stage = stage, .arena = &outline->arena};
    gather_cues(&draft);
    join_repeats(&draft);
    gather_moments(&draft);
    scrim_draft_forecast(&draft);
    sort_into_tracks(&draft, outline);
    keep_moments(&draft, outline);
    outline->id = scrim_unique_id();
    outline->visited = stage->visited;
    outline->length = draft.length;
    outline->has_ended = stage->end != SCRIM_NEVER;
    scrim_arena_free(&draft.scratch);
    scrim_free(draft.uses.items);
    scrim_free(draft.moments.items);
    scrim_free(draft.memos);
    if (draft.has_failed) {
        scrim_outline_destroy(outline);
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    return outline;
}

void scrim_outline_destroy(ScrimOutline *outline) {
    if (outline) {
        scrim_arena_free(&outline->arena);
        scrim_free(outline);
    }
}

int scrim_outline_next_moment(const ScrimOutline *outline, ScrimMomentKind kind, int tick,
                              int direction) {
    for (int step = 0; step < outline->moment_count; step++) {
        const ScrimMoment *moment =
            &outline->moments[direction < 0 ? outline->moment_count - 1 - step : step];
        if (moment->kind == kind && (direction < 0 ? moment->tick < tick : moment->tick > tick)) {
            return moment->tick;
        }
    }
    return -1;
}
