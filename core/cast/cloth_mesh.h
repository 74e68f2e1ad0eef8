/// What the meshes of sheets and of tubes share.
#ifndef SCRIM_CAST_CLOTH_MESH_H
#define SCRIM_CAST_CLOTH_MESH_H

#include <scrim/cast.h>

typedef struct Strand {
    const ScrimVec3 *points;
    int count;
    int first_joint; ///< The index of its pin among all the cloth's points.
} Strand;

typedef struct ClothVertex {
    ScrimVec3 position, normal;
    ScrimVec4 tangent;
    ScrimVec2 uv;
    ScrimInfluences influences;
    float shadow; ///< The share of its colour that it loses.
} ClothVertex;

/// A run of linked strands. A place on it is (across, along): strands and segments counted from
/// the first pin.
typedef struct Sheet {
    const Strand *strands;
    int count;
    bool is_ring;
} Sheet;

/// The smooth surface through a sheet's points, at one place.
typedef struct SheetSpot {
    ClothVertex vertex; ///< Without UVs. It faces the side from which `across` runs to the right.
    ScrimVec3 down;
    float spacing, segment; ///< The size there of one step across, and of one along.
} SheetSpot;

SheetSpot scrim_sheet_spot(const Sheet *sheet, float across, float along);

/// Builds a mesh out of grids of vertices.
typedef struct ClothMesher {
    const ScrimClothShape *shape;
    const Strand *strands;
    bool has_rings;
    int detail; ///< Steps of the mesh from one point to the next.
    SCRIM_ARRAY(ClothVertex) vertices;
    SCRIM_ARRAY(uint32_t) indices;
} ClothMesher;

/// Each gives false when memory runs out.
bool scrim_mesher_add_sheet(ClothMesher *mesher);
bool scrim_mesher_add_tube(ClothMesher *mesher, const Strand *strand, ScrimTaper radius);
bool scrim_mesher_add_rings(ClothMesher *mesher, const Strand *strand, ScrimTaper radius);

/// Joins the newest vertices, which were added column by column. The front is the side from which
/// rows run down and columns run to the right, unless it is `flipped`.
bool scrim_mesher_join_grid(ClothMesher *mesher, int columns, int rows, bool flipped);

/// Copies what has been added into the arena. Gives NULL when memory runs out.
const ScrimMesh *scrim_mesher_keep(const ClothMesher *mesher, ScrimArena *arena);

/// The Catmull-Rom curve through four points, this share of the way from the second to the third.
ScrimVec3 scrim_curve_between(const ScrimVec3 points[4], float share);
/// The smooth curve through a strand's points, `along` segments from its pin. It runs straight on
/// past both ends.
ScrimVec3 scrim_strand_curve(const Strand *strand, float along);

/// A weight that is next to nothing, or for which there is no room, is left out.
void scrim_influences_add(ScrimInfluences *influences, int joint, float weight);
/// Puts the heaviest first, and makes the weights add up to 1.
ScrimInfluences scrim_influences_finish(ScrimInfluences unsorted);

/// The strand's point of this index, or else its nearest, gets this weight on a vertex that is
/// `along` segments from the pin. The pin alone holds the vertices level with it.
void scrim_strand_weigh(const Strand *strand, int index, float along, float weight,
                        ScrimInfluences *influences);
/// A quadratic B-spline over three points.
ScrimInfluences scrim_strand_influences(const Strand *strand, float along);

#endif
