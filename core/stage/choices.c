// The viewer's choices.
#include "internal.h"

#include <scrim/base/utf8.h>
#include <string.h>

void scrim_choices_free(Choices *choices) {
    scrim_free(choices->questions.items);
    scrim_free(choices->recalled.items);
}

bool scrim_stage_expect_answers(ScrimStage *stage, const ScrimChoice *choices, int count,
                                bool has_viewer, ScrimError *error) {
    for (int index = 0; index < count; index++) {
        ScrimChoice choice = choices[index];
        if (choice.option < 1 || !(choice.after >= 0 && choice.after <= SCRIM_MAX_SECONDS)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "choice %d must be an option from 1, after 0 to %g s", index + 1,
                              SCRIM_MAX_SECONDS);
        }
    }
    const ScrimChoice *given = NULL;
    if (count > 0 &&
        !(given = scrim_arena_copy(&stage->journal.arena, choices, (size_t)count, sizeof *given))) {
        return SCRIM_FAIL_MEMORY(error);
    }
    stage->choices.given = given;
    stage->choices.given_count = count;
    stage->choices.has_viewer = has_viewer;
    return true;
}

static bool read_options(const ScrimData *options, ScrimArena *arena, ScrimQuestion *question,
                         ScrimError *error) {
    bool is_well = scrim_data_is_list(options, -1) && options->item_count > 0;
    for (int index = 0; is_well && index < options->item_count; index++) {
        is_well = options->items[index].type == SCRIM_DATA_TEXT;
        const char *text = is_well ? options->items[index].text : "";
        if (scrim_utf8_fault(text, strlen(text))) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "option %d is not UTF-8; save the file in that encoding", index + 1);
        }
    }
    if (!is_well) {
        scrim_data_mismatch(options, "a list of strings, such as { \"Stay\", \"Leave\" }", error);
        scrim_error_prefix(error, "the options ");
        return false;
    }
    const char **texts = SCRIM_NEW(arena, const char *, (size_t)options->item_count);
    is_well = texts != NULL;
    for (int index = 0; is_well && index < options->item_count; index++) {
        is_well = (texts[index] = scrim_arena_format(arena, "%s", options->items[index].text));
    }
    question->options = texts;
    question->option_count = options->item_count;
    return is_well || SCRIM_FAIL_MEMORY(error);
}

static bool check_option(const ScrimQuestion *question, int number, int option, ScrimError *error) {
    if (option >= 1 && option <= question->option_count) {
        return true;
    }
    scrim_error_set(error, SCRIM_ERROR_VALUE,
                    "the answer to question %d is option %d, but it has only", number + 1, option);
    for (int index = 0; index < question->option_count; index++) {
        scrim_error_append(error, "%s %d \"%s\"", index > 0 ? "," : "", index + 1,
                           question->options[index]);
    }
    return false;
}

bool scrim_stage_ask(ScrimStage *stage, const ScrimData *options, ScrimSource source, int *number,
                     ScrimError *error) {
    Choices *choices = &stage->choices;
    *number = choices->questions.count;
    bool is_given = *number < choices->given_count, waits = !is_given && choices->has_viewer;
    ScrimChoice choice = is_given ? choices->given[*number] : (ScrimChoice){1, 0};
    int tick = stage->scene.tick;
    ScrimQuestion question = {.asked = tick,
                              .answered = waits ? SCRIM_NEVER
                                                : tick + scrim_ticks_from_seconds(choice.after),
                              .answer = waits ? 0 : choice.option,
                              .source = source};
    if (scrim_stage_may_change(stage, error) &&
        read_options(options, &stage->journal.arena, &question, error) &&
        check_option(&question, *number, choice.option, error) &&
        (SCRIM_PUSH(choices->questions, question) || SCRIM_FAIL_MEMORY(error))) {
        ScrimQuestion *asked = &choices->questions.items[*number];
        if (waits && choices->answered_count == *number) {
            scrim_choices_recall(choices, asked);
        }
        choices->answered_count += asked->answer > 0;
        return true;
    }
    scrim_error_prefix(error, "choose: ");
    scrim_error_locate(error, source);
    return false;
}

int scrim_stage_question_count(const ScrimStage *stage) {
    return stage->choices.questions.count;
}

ScrimQuestion scrim_stage_question(const ScrimStage *stage, int number) {
    return stage->choices.questions.items[number];
}

int scrim_stage_open_question(const ScrimStage *stage, int tick) {
    const ScrimQuestion *questions = stage->choices.questions.items;
    for (int number = 0; number < stage->choices.questions.count; number++) {
        if (questions[number].asked <= tick && tick < questions[number].answered) {
            return number;
        }
    }
    return -1;
}

int scrim_stage_awaited_question(const ScrimStage *stage) {
    return scrim_choices_await(&stage->choices) ? stage->choices.answered_count : -1;
}

bool scrim_stage_answer(ScrimStage *stage, int option, ScrimError *error) {
    if (stage->is_directing) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "a script cannot answer for its viewer");
    }
    int number = scrim_stage_open_question(stage, stage->scene.tick);
    if (number < 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE, "no question is open at %g s",
                          scrim_seconds_from_ticks(stage->scene.tick));
    }
    ScrimQuestion *question = &stage->choices.questions.items[number];
    if (question->answer > 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                          "question %d already has the answer %d, at %g s; to change it, open the "
                          "cutscene again with other choices",
                          number + 1, question->answer,
                          scrim_seconds_from_ticks(question->answered));
    }
    if (!check_option(question, number, option, error)) {
        return false;
    }
    question->answer = option;
    question->answered = stage->visited + 1;
    stage->choices.answered_count++;
    return true;
}

/// The choices that were given ahead of time, or to questions that this stage has asked.
static int count_settled(const Choices *choices) {
    return choices->answered_count > choices->given_count ? choices->answered_count
                                                          : choices->given_count;
}

int scrim_stage_choice_count(const ScrimStage *stage) {
    int ahead = 0;
    while (scrim_choices_ahead(&stage->choices, stage->visited, ahead)) {
        ahead++;
    }
    return count_settled(&stage->choices) + ahead;
}

ScrimChoice scrim_stage_choice(const ScrimStage *stage, int number) {
    const Choices *choices = &stage->choices;
    if (number < choices->given_count) {
        return choices->given[number];
    }
    int ahead = number - count_settled(choices);
    ScrimQuestion question = ahead < 0 ? scrim_stage_question(stage, number)
                                       : *scrim_choices_ahead(choices, stage->visited, ahead);
    return (ScrimChoice){question.answer,
                         scrim_seconds_from_ticks(question.answered - question.asked)};
}

bool scrim_stage_skip(ScrimStage *stage, ScrimError *error) {
    int tick;
    if (!scrim_stage_duration(stage, &tick, error)) {
        return false;
    }
    if (tick == SCRIM_NEVER) {
        int asked = scrim_stage_question(stage, scrim_stage_awaited_question(stage)).asked;
        tick = asked > stage->scene.tick ? asked : stage->scene.tick;
    }
    return scrim_stage_seek(stage, tick, error);
}
