/// What the drivers of Jolt share.
#ifndef SCRIM_BENCH_JOLT_H
#define SCRIM_BENCH_JOLT_H

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

inline void start_jolt() {
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
}

#endif
