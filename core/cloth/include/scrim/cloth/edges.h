/// What scrim_cloth_measure cannot see: cloth that cuts through a collider between two points.
#ifndef SCRIM_CLOTH_EDGES_H
#define SCRIM_CLOTH_EDGES_H

#include <scrim/cloth.h>

/// The most metres by which a segment or a link, with its radius, is inside a collider of the last
/// step. It may miss a depth that is no more than `known`, which is best the points' penetration,
/// and gives at least that. A first segment does not count against a collider that its pin touches.
float scrim_cloth_edge_penetration(const ScrimCloth *cloth, float known);

#endif
