#include "internal.h"

const ScrimProperty SCRIM_SKIN_PROPERTIES[] = {{0}};

bool scrim_describe_skin(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    (void)stage;
    (void)frame;
    (void)error;
    return true;
}
