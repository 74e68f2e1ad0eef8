// Runs the query workload in Jolt, without locks.
extern "C" {
#include "workload.h"
}

#include "jolt.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

using namespace JPH;

namespace {

Vec3 to_vector(Triple triple) {
    return Vec3(triple.x, triple.y, triple.z);
}

Quat rotation_of(const Thing &thing) {
    return Quat(thing.rotation[0], thing.rotation[1], thing.rotation[2], thing.rotation[3]);
}

/// A box has sharp edges, as in the other libraries.
const Shape *shape_of(const Thing &thing) {
    if (thing.form == FORM_BOX) {
        return new BoxShape(to_vector(thing.half), 0);
    }
    return thing.form == FORM_SPHERE ? static_cast<Shape *>(new SphereShape(thing.half.x))
                                     : new CapsuleShape(thing.half.y, thing.half.x);
}

/// One tree is best for queries. A second one for the movers is best once they move, since only a
/// tree that has changed is built again.
struct TwoTrees final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return 2;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(BroadPhaseLayer::Type(layer));
    }
};

struct Run {
    TwoTrees layers;
    ObjectVsBroadPhaseLayerFilter broad_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem system;
    Body *bodies[SHAPE_COUNT];
    BodyID movers[MOVER_COUNT];
    Vec3 normal_sum = Vec3::sZero();
};

void *open_run(const Thing *things) {
    start_jolt();
    Run *run = new Run;
    run->system.Init(SHAPE_COUNT, 0, 64, 64, run->layers, run->broad_filter, run->pair_filter);
    BodyInterface &bodies = run->system.GetBodyInterfaceNoLock();
    Array<BodyID> ids;
    for (int index = 0; index < SHAPE_COUNT; index++) {
        const Thing &thing = things[index];
        run->bodies[index] =
            bodies.CreateBody(BodyCreationSettings(shape_of(thing), to_vector(thing.position),
                                                   rotation_of(thing), EMotionType::Static, 0));
        ids.push_back(run->bodies[index]->GetID());
    }
    bodies.AddBodiesFinalize(ids.data(), SHAPE_COUNT,
                             bodies.AddBodiesPrepare(ids.data(), SHAPE_COUNT),
                             EActivation::DontActivate);
    run->system.OptimizeBroadPhase();
    return run;
}

int cast_rays(void *context, const Question *questions, int count) {
    Run *run = static_cast<Run *>(context);
    int hits = 0;
    for (const Question *question = questions; question < questions + count; question++) {
        RRayCast ray(to_vector(question->origin), to_vector(question->direction) * RAY_LENGTH);
        RayCastResult hit;
        if (run->system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) {
            const Body *body = run->system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
            run->normal_sum += body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2,
                                                                ray.GetPointOnRay(hit.mFraction));
            hits++;
        }
    }
    return hits;
}

int sweep(void *context, const Question *questions, int count) {
    const NarrowPhaseQuery &query = static_cast<Run *>(context)->system.GetNarrowPhaseQueryNoLock();
    SphereShape ball(SWEEP_RADIUS);
    ball.SetEmbedded();
    ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    // Without this it drops a shape that the sphere starts in and moves out of.
    settings.mBackFaceModeConvex = EBackFaceMode::CollideWithBackFaces;
    int hits = 0;
    for (const Question *question = questions; question < questions + count; question++) {
        Vec3 origin = to_vector(question->origin);
        RShapeCast cast(&ball, Vec3::sOne(), RMat44::sTranslation(origin),
                        to_vector(question->direction) * SWEEP_LENGTH, AABox(origin, SWEEP_RADIUS));
        ClosestHitCollisionCollector<CastShapeCollector> collector;
        query.CastShape(cast, settings, origin, collector);
        hits += collector.HadHit();
    }
    return hits;
}

struct Counter final : CollideShapeCollector {
    void AddHit(const CollideShapeResult &) override {
        count++;
    }
    int count = 0;
};

int overlap(void *context, const Question *questions, int count) {
    const NarrowPhaseQuery &query = static_cast<Run *>(context)->system.GetNarrowPhaseQueryNoLock();
    SphereShape ball(OVERLAP_RADIUS);
    ball.SetEmbedded();
    CollideShapeSettings settings;
    Counter counter;
    for (const Question *question = questions; question < questions + count; question++) {
        Vec3 origin = to_vector(question->origin);
        query.CollideShape(&ball, Vec3::sOne(), RMat44::sTranslation(origin), settings, origin,
                           counter);
    }
    return counter.count;
}

/// As a physics step does it: the bodies move, the tree hears of all at once, and is built again.
void move(void *context, const Thing *things, int updates) {
    Run *run = static_cast<Run *>(context);
    for (int index = 0; index < MOVER_COUNT; index++) {
        Body *body = run->bodies[index];
        if (updates == 1) {
            run->system.GetBodyInterfaceNoLock().SetObjectLayer(body->GetID(), 1);
        }
        body->SetPositionAndRotationInternal(to_vector(position_after(&things[index], updates)),
                                             rotation_of(things[index]), false);
        run->movers[index] = body->GetID();
    }
    const BroadPhaseQuery &query = run->system.GetBroadPhaseQuery();
    BroadPhase &broad = const_cast<BroadPhase &>(static_cast<const BroadPhase &>(query));
    broad.NotifyBodiesAABBChanged(run->movers, MOVER_COUNT, false);
    broad.FrameSync();
    broad.LockModifications();
    broad.UpdateFinalize(broad.UpdatePrepare());
    broad.UnlockModifications();
}

void close_run(void *run) {
    delete static_cast<Run *>(run);
}

} // namespace

const QueryDriver JOLT_QUERIES = {open_run, cast_rays, sweep, overlap, move, close_run};
