// Runs the query workload in Bullet's collision world, with its dynamic tree.
extern "C" {
#include "workload.h"
}

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletCollisionCommon.h>

#include <memory>

namespace {

btVector3 to_vector(Triple triple) {
    return btVector3(triple.x, triple.y, triple.z);
}

btTransform at(const btVector3 &position) {
    return btTransform(btMatrix3x3::getIdentity(), position);
}

btCollisionShape *shape_of(const Thing &thing) {
    if (thing.form == FORM_SPHERE) {
        return new btSphereShape(thing.half.x);
    }
    if (thing.form == FORM_CAPSULE) {
        return new btCapsuleShape(thing.half.x, 2 * thing.half.y);
    }
    // The default margin would round its edges by 4 cm.
    btBoxShape *box = new btBoxShape(to_vector(thing.half));
    box->setMargin(0.001f);
    return box;
}

struct Run {
    std::unique_ptr<btCollisionShape> shapes[SHAPE_COUNT];
    btCollisionObject objects[SHAPE_COUNT];
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache no_pairs;
    btDbvtBroadphase broad{&no_pairs};
    btCollisionWorld world{&dispatcher, &broad, &configuration};
};

void *open_run(const Thing *things) {
    Run *run = new Run;
    // No pairs are wanted, so a move need not look for them.
    run->broad.m_deferedcollide = true;
    for (int index = 0; index < SHAPE_COUNT; index++) {
        const float *turn = things[index].rotation;
        run->shapes[index].reset(shape_of(things[index]));
        run->objects[index].setCollisionShape(run->shapes[index].get());
        run->objects[index].setWorldTransform(btTransform(
            btQuaternion(turn[0], turn[1], turn[2], turn[3]), to_vector(things[index].position)));
        run->world.addCollisionObject(&run->objects[index]);
    }
    run->broad.optimize();
    return run;
}

int cast_rays(void *run, const Question *questions, int count) {
    int hits = 0;
    for (const Question *question = questions; question < questions + count; question++) {
        btVector3 from = to_vector(question->origin);
        btVector3 to = from + to_vector(question->direction) * RAY_LENGTH;
        btCollisionWorld::ClosestRayResultCallback result(from, to);
        // The default is quicker, but takes a ray that passes within a centimetre for a hit.
        result.m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
        static_cast<Run *>(run)->world.rayTest(from, to, result);
        hits += result.hasHit();
    }
    return hits;
}

int sweep(void *run, const Question *questions, int count) {
    btSphereShape ball(SWEEP_RADIUS);
    int hits = 0;
    for (const Question *question = questions; question < questions + count; question++) {
        btVector3 from = to_vector(question->origin);
        btVector3 to = from + to_vector(question->direction) * SWEEP_LENGTH;
        btCollisionWorld::ClosestConvexResultCallback result(from, to);
        static_cast<Run *>(run)->world.convexSweepTest(&ball, at(from), at(to), result);
        hits += result.hasHit();
    }
    return hits;
}

/// A pair of convex shapes gives one point, even if they are a little apart.
struct Counter final : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *, int, int,
                             const btCollisionObjectWrapper *, int, int) override {
        count += point.getDistance() <= 0;
        return 0;
    }
    int count = 0;
};

int overlap(void *run, const Question *questions, int count) {
    btSphereShape ball(OVERLAP_RADIUS);
    btCollisionObject object;
    object.setCollisionShape(&ball);
    Counter counter;
    for (const Question *question = questions; question < questions + count; question++) {
        object.setWorldTransform(at(to_vector(question->origin)));
        static_cast<Run *>(run)->world.contactTest(&object, counter);
    }
    return counter.count;
}

void move(void *context, const Thing *things, int updates) {
    Run *run = static_cast<Run *>(context);
    for (int index = 0; index < MOVER_COUNT; index++) {
        btCollisionObject &object = run->objects[index];
        object.getWorldTransform().setOrigin(to_vector(position_after(&things[index], updates)));
        run->world.updateSingleAabb(&object);
    }
}

void close_run(void *run) {
    delete static_cast<Run *>(run);
}

} // namespace

const QueryDriver BULLET_QUERIES = {open_run, cast_rays, sweep, overlap, move, close_run};
