#include "camera/crew.h"

void scrim_hindsight_free(Hindsight *hindsight) {
    scrim_free(hindsight);
}
