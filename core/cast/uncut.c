#include <scrim/cast.h>

const ScrimPattern SCRIM_SKIRT = {.fabric = "cotton"}, SCRIM_PETTICOAT = {.fabric = "cotton"},
                   SCRIM_SCARF = {.fabric = "cotton"};
