// Each work group culls one batch of a set. It copies the instances that are left into the stream,
// level by level and in the order that they came in, and writes the commands that draw them.
//
// A shader with a further test defines FURTHER_TEST and `bool is_wanted(vec3 centre, mat3 arms)`,
// for a Box from the view's origin, and then includes this file.

#include "groups/boxes.glsl"

const uint THREADS = 128u, LEVELS = 4u, NO_LEVEL = LEVELS;

layout(local_size_x = 128) in;

struct Source {
    vec4 x, y, z; // Rows, from its group's origin.
    vec3 anchor;
    float distance_scale;
    vec4 spare;
};

struct Slot {
    vec4 x, y, z, spare;
};

struct Command {
    uint index_count, instance_count, first_index, first_vertex, first_instance;
};

layout(std430, binding = 0) readonly buffer SourceBlock {
    Source sources[];
};

// An order for each work group, and then the runs and lists that they point to.
layout(std430, binding = 1) readonly buffer OrderBlock {
    uint words[];
};

layout(std430, binding = 2) writeonly buffer StreamBlock {
    Slot slots[];
};

layout(std430, binding = 3) buffer CommandBlock {
    uint tallies[4];
    Command commands[];
};

// As in dispatch.c.
struct Order {
    vec3 offset;
    float margin;
    vec3 eye;
    float lens_scale;
    vec3 centre;
    float from;
    vec3 half_size;
    float least_face;
    vec4 untils;
    uvec4 index_counts, first_indices;
    uint first_run, run_count, first_slot, capacity;
    uint first_command, levels;
    bool is_listed, may_hide;
};

uvec4 order_row(uint row) {
    uint first = 4u * (9u * gl_WorkGroupID.x + row);
    return uvec4(words[first], words[first + 1u], words[first + 2u], words[first + 3u]);
}

Order read_order() {
    vec4 offset = uintBitsToFloat(order_row(0u)), eye = uintBitsToFloat(order_row(1u));
    vec4 centre = uintBitsToFloat(order_row(2u)), size = uintBitsToFloat(order_row(3u));
    uvec4 places = order_row(7u), rest = order_row(8u);
    return Order(offset.xyz, offset.w, eye.xyz, eye.w, centre.xyz, centre.w, size.xyz, size.w,
                 uintBitsToFloat(order_row(4u)), order_row(5u), order_row(6u), places.x, places.y,
                 places.z, places.w, rest.x, rest.y, rest.z != 0u, rest.w != 0u);
}

uint find_level(Order order, Source source) {
    float far = distance(source.anchor, order.eye) * source.distance_scale * order.lens_scale;
    uint level = NO_LEVEL;
    for (int index = int(LEVELS) - 1; index >= 0; index--) {
        level = far < order.untils[index] ? uint(index) : level;
    }
    return far >= order.from && (order.levels >> level & 1u) != 0u ? level : NO_LEVEL;
}

bool is_culled(Order order, Slot slot) {
    mat3 basis = transpose(mat3(slot.x.xyz, slot.y.xyz, slot.z.xyz));
    Box box = Box(basis * order.centre + vec3(slot.x.w, slot.y.w, slot.z.w),
                  matrixCompMult(basis, outerProduct(vec3(1.0), order.half_size)));
    float gap = gap_to(box);
    if (largest_face(box) < order.least_face * gap * gap) {
        return true;
    }
    if (order.margin > 0.0) {
        box = swell(box, order.margin);
    }
#ifdef FURTHER_TEST
    if (!is_wanted(box.centre, box.arms)) {
        return true;
    }
#endif
    return is_outside(box) || (cull.limits_levels > 0 && order.may_hide && is_hidden(box));
}

// A bit for each thread whose instance is kept: four words for each level. Bits can be set in any
// order, so an instance's place does not depend on which thread came first.
shared uint votes[4u * LEVELS];

uint count_votes(uint level, uint before_thread) {
    uint count = 0u;
    for (uint word = 0u; word < 4u; word++) {
        uint bits = min(before_thread - min(before_thread, 32u * word), 32u);
        uint mask = bits == 32u ? ~0u : (1u << bits) - 1u;
        count += uint(bitCount(votes[4u * level + word] & mask));
    }
    return count;
}

// Every thread calls it at once. `counts` is how many instances each level has so far.
void append(Order order, Slot slot, uint level, inout uvec4 counts) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < 4u * LEVELS) {
        votes[thread] = 0u;
    }
    memoryBarrierShared();
    barrier();
    if (level != NO_LEVEL) {
        atomicOr(votes[4u * level + thread / 32u], 1u << thread % 32u);
    }
    memoryBarrierShared();
    barrier();
    if (level != NO_LEVEL) {
        uint place = counts[level] + count_votes(level, thread);
        slots[order.first_slot + level * order.capacity + place] = slot;
    }
    for (uint each = 0u; each < LEVELS; each++) {
        counts[each] += count_votes(each, THREADS);
    }
    barrier();
}

void cull_some(Order order, uint first, uint count, inout uvec4 counts) {
    uint thread = gl_LocalInvocationIndex;
    uint index = first + min(thread, count - 1u);
    Source source = sources[order.is_listed ? words[index] : index];
    Slot slot = Slot(source.x, source.y, source.z, source.spare);
    slot.x.w += order.offset.x;
    slot.y.w += order.offset.y;
    slot.z.w += order.offset.z;
    uint level = thread < count ? find_level(order, source) : NO_LEVEL;
    if (level != NO_LEVEL && cull.culls && is_culled(order, slot)) {
        level = NO_LEVEL;
    }
    append(order, slot, level, counts);
}

void main() {
    Order order = read_order();
    uvec4 counts = uvec4(0u);
    for (uint run = 0u; run < order.run_count; run++) {
        uint first = words[order.first_run + 2u * run];
        uint count = words[order.first_run + 2u * run + 1u];
        for (uint done = 0u; done < count; done += THREADS) {
            cull_some(order, first + done, count - done, counts);
        }
    }
    uint level = gl_LocalInvocationIndex;
    if (level < LEVELS && (order.levels >> level & 1u) != 0u) {
        commands[order.first_command + level] =
            Command(order.index_counts[level], counts[level], order.first_indices[level], 0u, 0u);
        atomicAdd(tallies[cull.tally], counts[level]);
    }
}
