/// The built-in figure: a clothed humanoid, generated as an ordinary model.
#ifndef SCRIM_CAST_FIGURE_H
#define SCRIM_CAST_FIGURE_H

#include <scrim/animation.h>
#include <scrim/cast/humanoid.h>

typedef enum ScrimFigureBody { SCRIM_FIGURE_WOMAN, SCRIM_FIGURE_MAN } ScrimFigureBody;

typedef enum ScrimFigureHair {
    SCRIM_FIGURE_BOB,
    SCRIM_FIGURE_BUN,
    SCRIM_FIGURE_SHORT,
    SCRIM_FIGURE_CLOSE, ///< Flat on the scalp, to go under hair that is worn.
    SCRIM_FIGURE_BALD,
} ScrimFigureHair;

typedef enum ScrimFigureOutfit {
    SCRIM_FIGURE_BODICE,
    SCRIM_FIGURE_WAISTCOAT,
    SCRIM_FIGURE_SWEATER,
    SCRIM_FIGURE_LEOTARD,
} ScrimFigureOutfit;

/// Colours are linear.
typedef struct ScrimFigureDef {
    ScrimFigureBody body;
    ScrimFigureHair hair;
    ScrimFigureOutfit outfit;
    float height; ///< Metres from the soles to the scalp.
    float build;  ///< From 0, slight, to 1, sturdy.
    ScrimVec3 skin, eyes, hair_color;
    ScrimVec3 top, shirt, trousers, shoes;
} ScrimFigureDef;

ScrimFigureDef scrim_figure_def_default(ScrimFigureBody body);

/// It stands on y = 0 and faces +Z, in an A pose in which no bone is turned. The same def gives the
/// same bits on every machine. `name` stands for its path. Free it with scrim_model_destroy.
ScrimModel *scrim_figure_create(const ScrimFigureDef *def, const char *name, ScrimError *error);

/// Makes a figure's lids follow its eyes, and shut exactly in a blink whatever its mood. Call it
/// once the pose has its looks and its expressions. It does nothing to any other model.
void scrim_figure_move_lids(ScrimPose *pose, const ScrimHumanoid *humanoid);

#endif
