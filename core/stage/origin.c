// The space that a timeline is set in.
#include "scene.h"

ScrimPlace scrim_cue_origin(Scene *scene, const Cue *cue) {
    return cue->origin.object > STAGE_OBJECT ? scrim_scene_place(scene, cue->origin)
                                             : SCRIM_PLACE_IDENTITY;
}

ScrimPlace scrim_cue_space(Scene *scene, const Cue *cue) {
    return cue->parent.object > STAGE_OBJECT ? scrim_scene_place(scene, cue->parent)
                                             : scrim_cue_origin(scene, cue);
}

ScrimDouble3 scrim_cue_point(Scene *scene, const Cue *cue, ScrimHandle named, ScrimDouble3 vector) {
    ScrimHandle space = named.object >= 0 ? named : cue->parent;
    space = scrim_cue_space_or_origin(cue, space);
    if (space.object <= STAGE_OBJECT) {
        return vector;
    }
    return scrim_place_within(scrim_scene_place(scene, space), &(ObjectValues){.position = vector})
        .origin;
}
