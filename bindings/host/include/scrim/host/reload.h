/// Live editing: running a cutscene's files again, knowing which they are, and showing what is
/// wrong with them.
#ifndef SCRIM_HOST_RELOAD_H
#define SCRIM_HOST_RELOAD_H

#include <scrim/host.h>

/// A zeroed one, or NULL, keeps the answers and reports nothing.
typedef struct ScrimReloadOptions {
    ScrimProgress progress;
    bool replaces_choices; ///< With these, which is how a past answer is changed.
    const ScrimChoice *choices;
    int choice_count;
} ScrimReloadOptions;

/// Runs the script again in a fresh Lua state, from tick 0 to the playhead and with the same
/// answers, and swaps it in if that succeeds. Cloth that the edit could have changed is solved when
/// it is next read. If it fails, or is given up (SCRIM_ERROR_GIVEN_UP), the cutscene is as it was.
/// After a swap, all that came from the old stage is gone: scrim_cutscene_stage, the numbers of
/// objects, events' and questions' text, and the meshes of its frames.
bool scrim_cutscene_reload(ScrimCutscene *cutscene, const ScrimReloadOptions *options,
                           ScrimError *error);

/// The files to watch: all that the cutscene has used or failed to find so far, and after a failed
/// reload all of that one's too. It grows as the script runs on, and a reload replaces what it
/// holds. scrim_file_list_changed on it says whether a reload has anything new to find. For a
/// failed open, put scrim_file_list_begin and scrim_file_list_end around the call.
ScrimFileList *scrim_cutscene_files(ScrimCutscene *cutscene);

/// An error, taken apart for showing.
typedef struct ScrimFault {
    char file[sizeof(ScrimError){0}.message];  ///< Empty if the error names no line of a file.
    int line;                                  ///< From 1, or 0.
    char cause[sizeof(ScrimError){0}.message]; ///< The message without its "file:line: ".
    char source[256]; ///< That line, as printable UTF-8 with no indent. It may be empty, or cut.
} ScrimFault;

/// Reads the line from the file, so call it as soon as the error has come.
void scrim_fault_from_error(const ScrimError *error, ScrimFault *fault);

#endif
