/// Lets Ctrl-C or a kill stop a render at once, however slow its frames, and still leave no litter.
#ifndef SCRIM_CLI_INTERRUPT_H
#define SCRIM_CLI_INTERRUPT_H

#include <scrim/base.h>

#include <sys/types.h>

/// What an interrupt must clear away. Zero stands for none.
typedef struct Litter {
    pid_t process;
    const char *file;
} Litter;

/// Call it before any other thread is started. The program still dies of the signal, so that a
/// shell's loop stops too.
bool interrupt_watch(ScrimError *error);

/// An interrupt waits from the first of these to the second. The litter may be changed in between.
Litter *interrupt_hold(void);
void interrupt_release(void);

#endif
