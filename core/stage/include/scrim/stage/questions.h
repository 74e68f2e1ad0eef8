/// The questions that a script puts to the viewer, and their answers. An answer is an input with a
/// tick: like all else that the script has seen, it cannot be changed, only replayed.
#ifndef SCRIM_STAGE_QUESTIONS_H
#define SCRIM_STAGE_QUESTIONS_H

#include <scrim/stage.h>

/// A viewer's answer, given ahead of time.
typedef struct ScrimChoice {
    int option;   ///< From 1.
    double after; ///< Seconds from the question.
} ScrimChoice;

/// It is open from the tick on which it is asked up to, and not on, that of its answer.
typedef struct ScrimQuestion {
    const char *const *options; ///< They last as long as the stage.
    int option_count;
    int asked;    ///< A tick.
    int answered; ///< The tick on which the script goes on, or SCRIM_NEVER.
    int answer;   ///< From 1, or 0 while a viewer has yet to choose.
    ScrimSource source;
} ScrimQuestion;

/// Before the script runs: the answers to its first questions. Later ones wait for
/// scrim_stage_answer if there is a viewer, and else get 1 at once.
bool scrim_stage_expect_answers(ScrimStage *stage, const ScrimChoice *choices, int count,
                                bool has_viewer, ScrimError *error);

/// After that, for a reload: takes the answers that a viewer gave on an old stage, to questions
/// past those expected. Each goes to the question that is most like its own, the same time after it
/// is asked, and one that fits none is kept for the next reload.
bool scrim_stage_recall_answers(ScrimStage *stage, const ScrimStage *old, ScrimError *error);

/// For the script. `options` is a list of text, and `number` gets the question's.
bool scrim_stage_ask(ScrimStage *stage, const ScrimData *options, ScrimSource source, int *number,
                     ScrimError *error);

/// All that the script has asked so far, even past the playhead, in order and from 0.
int scrim_stage_question_count(const ScrimStage *stage);
ScrimQuestion scrim_stage_question(const ScrimStage *stage, int number);

/// The first of the questions that are open on this tick, or -1.
int scrim_stage_open_question(const ScrimStage *stage, int tick);

/// Answers the question that is open at the playhead. The script goes on at the first tick that it
/// has not yet seen, which is the next one unless the playhead has gone back.
bool scrim_stage_answer(ScrimStage *stage, int option, ScrimError *error);

/// The first question that waits for the viewer, or -1. Nothing looks ahead while one does.
int scrim_stage_awaited_question(const ScrimStage *stage);

/// Every answer that is known, whether it was given ahead of time or by the viewer. A stage that
/// expects these plays the same again.
int scrim_stage_choice_count(const ScrimStage *stage);
ScrimChoice scrim_stage_choice(const ScrimStage *stage, int number);

/// Goes to the end, or only as far as a question that waits for the viewer.
bool scrim_stage_skip(ScrimStage *stage, ScrimError *error);

#endif
