#include <scrim/cast.h>

#define EVEN(value)                                                                                \
    { value, value }

const char *const SCRIM_FABRIC_NAMES[] = {"silk", "cotton", NULL};

/// A strand stands for a strip about 5 cm wide. Links do not resist shear, so `bend_side` and
/// `twist` stand in for the weave: with less, a sheet in the wind gathers into a rope.
static const ScrimFabric FABRICS[] = {
    // Satin of 80 g/m^2.
    {.material = {.density = EVEN(0.004f),
                  .bend = EVEN(1.5e-5f),
                  .bend_side = EVEN(8e-3f),
                  .twist = EVEN(4e-3f),
                  .damping = EVEN(1),
                  .drag = EVEN(1.3f),
                  .lift = EVEN(7),
                  .radius = EVEN(0.012f),
                  .friction = EVEN(0.15f)},
     .roughness = 0.45f,
     .specular = 0.25f,
     .sheen = 0.1f,
     .lustre = 0.4f},
    // Twill of 240 g/m^2.
    {.material = {.density = EVEN(0.012f),
                  .bend = EVEN(2e-4f),
                  .bend_side = EVEN(2.4e-2f),
                  .twist = EVEN(1.2e-2f),
                  .damping = EVEN(1.2f),
                  .drag = EVEN(0.6f),
                  .lift = EVEN(3),
                  .radius = EVEN(0.012f),
                  .friction = EVEN(0.4f)},
     .roughness = 0.9f,
     .specular = 0.2f,
     .sheen = 0.25f},
};

_Static_assert(SCRIM_COUNT(FABRICS) + 1 == SCRIM_COUNT(SCRIM_FABRIC_NAMES), "one name a fabric");

ScrimFabric scrim_fabric(int index) {
    return FABRICS[index];
}
