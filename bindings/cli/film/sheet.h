/// A contact sheet: frames in a grid, each above its number and its time.
#ifndef SCRIM_CLI_SHEET_H
#define SCRIM_CLI_SHEET_H

#include "plan.h"

/// Sizes the sheet for the plan's pictures, and blanks it.
bool sheet_prepare(ScrimPicture *sheet, const Plan *plan, ScrimError *error);
void sheet_place(ScrimPicture *sheet, const Plan *plan, int index, const ScrimPicture *picture);

#endif
