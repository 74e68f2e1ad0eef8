#include "generated.h"

const char *const SCRIM_GENERATED_MOTIONS[] = {NULL};
const Generator *const SCRIM_GENERATORS[] = {NULL};
