#include <scrim/cast/hair.h>

const ScrimPattern SCRIM_HAIR = {.fabric = "hair"}, SCRIM_PONYTAIL = {.fabric = "hair"},
                   SCRIM_NECKLACE = {.fabric = "chain"};
