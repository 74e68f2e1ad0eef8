// A viewer's answers across a reload, whose edit may have moved or changed their questions.
#include "internal.h"

#include <string.h>

/// How surely a question is one that was answered before, from the least.
typedef enum Likeness { UNLIKE, REWORDED, OFFERS_THE_ANSWER, SAME_OPTIONS } Likeness;

static bool keep(ScrimStage *stage, ScrimQuestion question) {
    ScrimArena *arena = &stage->journal.arena;
    const char **options = SCRIM_NEW(arena, const char *, (size_t)question.option_count);
    bool is_well = options != NULL;
    for (int index = 0; is_well && index < question.option_count; index++) {
        is_well = (options[index] = scrim_arena_format(arena, "%s", question.options[index]));
    }
    question.options = options;
    const char *file = question.source.file ? question.source.file : "";
    return is_well && (question.source.file = scrim_arena_format(arena, "%s", file)) &&
           SCRIM_PUSH(stage->choices.recalled, (Recalled){.question = question});
}

bool scrim_stage_recall_answers(ScrimStage *stage, const ScrimStage *old, ScrimError *error) {
    const Choices *before = &old->choices;
    bool is_well = true;
    for (int number = stage->choices.given_count;
         is_well && before->has_viewer && number < before->answered_count; number++) {
        is_well = keep(stage, before->questions.items[number]);
    }
    for (int index = 0; is_well && index < before->recalled.count; index++) {
        const Recalled *recalled = &before->recalled.items[index];
        is_well = recalled->is_used || keep(stage, recalled->question);
    }
    return is_well || SCRIM_FAIL_MEMORY(error);
}

/// From 1, or 0.
static int find_option(const ScrimQuestion *question, const char *text) {
    for (int index = 0; index < question->option_count; index++) {
        if (strcmp(question->options[index], text) == 0) {
            return index + 1;
        }
    }
    return 0;
}

/// `answer` gets the option of `now` that stands for the one that was chosen.
static Likeness compare(const ScrimQuestion *then, const ScrimQuestion *now, int *answer) {
    bool is_as_long = then->option_count == now->option_count;
    int same_count = 0;
    for (int index = 0; is_as_long && index < now->option_count; index++) {
        same_count += strcmp(then->options[index], now->options[index]) == 0;
    }
    int offered = find_option(now, then->options[then->answer - 1]);
    *answer = offered && same_count < now->option_count ? offered : then->answer;
    if (offered) {
        return same_count == now->option_count ? SAME_OPTIONS : OFFERS_THE_ANSWER;
    }
    bool is_in_place = now->source.file && strcmp(then->source.file, now->source.file) == 0 &&
                       then->source.line == now->source.line;
    return is_as_long && (same_count > 0 || is_in_place) ? REWORDED : UNLIKE;
}

void scrim_choices_recall(Choices *choices, ScrimQuestion *question) {
    Recalled *best = NULL;
    Likeness best_likeness = UNLIKE;
    for (int index = 0; index < choices->recalled.count; index++) {
        Recalled *recalled = &choices->recalled.items[index];
        int answer = 0;
        Likeness likeness =
            recalled->is_used ? UNLIKE : compare(&recalled->question, question, &answer);
        if (likeness > best_likeness) {
            best = recalled;
            best_likeness = likeness;
            question->answer = answer;
        }
    }
    if (best) {
        best->is_used = true;
        question->answered = question->asked + (best->question.answered - best->question.asked);
    }
}

const ScrimQuestion *scrim_choices_ahead(const Choices *choices, int tick, int number) {
    for (int index = 0; !scrim_choices_await(choices) && index < choices->recalled.count; index++) {
        const Recalled *recalled = &choices->recalled.items[index];
        if (!recalled->is_used && recalled->question.asked > tick && number-- == 0) {
            return &recalled->question;
        }
    }
    return NULL;
}
