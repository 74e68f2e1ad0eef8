#include "digest.h"

#include <string.h>

uint64_t scrim_digest_number(uint64_t digest, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return scrim_hash_integer(digest, bits);
}

static uint64_t digest_numbers(uint64_t digest, const double *numbers, int count) {
    for (int index = 0; index < count; index++) {
        digest = scrim_digest_number(digest, numbers[index]);
    }
    return digest;
}

static uint64_t digest_text(uint64_t digest, const char *text) {
    return text ? scrim_hash_text(digest, text) : scrim_hash_integer(digest, 0);
}

/// The array may be NULL.
static uint64_t digest_array(uint64_t digest, const void *items, int count, size_t item_size) {
    return scrim_hash_bytes(digest, items, items ? (size_t)count * item_size : 0);
}

uint64_t scrim_digest_data(uint64_t digest, const ScrimData *data) {
    ScrimDataType type = data ? data->type : SCRIM_DATA_NIL;
    digest = scrim_hash_integer(digest, type);
    switch (type) {
    case SCRIM_DATA_NIL:
        return digest;
    case SCRIM_DATA_BOOLEAN:
    case SCRIM_DATA_NUMBER:
        return digest_numbers(digest, data->numbers, 1);
    case SCRIM_DATA_VECTOR:
    case SCRIM_DATA_QUAT:
        return digest_numbers(digest, data->numbers, type == SCRIM_DATA_QUAT ? 4 : 3);
    case SCRIM_DATA_TEXT:
        return digest_text(digest, data->text);
    default:
        break;
    }
    for (int index = 0; index < data->item_count; index++) {
        digest = scrim_digest_data(digest, &data->items[index]);
    }
    digest = scrim_hash_integer(digest, (uint64_t)data->item_count);
    for (const ScrimData *field = data->fields; field && field < data->fields + data->field_count;
         field++) {
        digest = scrim_digest_data(digest_text(digest, field->name), field);
    }
    return scrim_hash_integer(digest, (uint64_t)data->field_count);
}

uint64_t scrim_digest_value(uint64_t digest, const ScrimProperty *property, ScrimValue value) {
    switch (property->type) {
    case SCRIM_PROPERTY_PATH:
        return digest;
    case SCRIM_PROPERTY_DATA:
        return scrim_digest_data(digest, value.data);
    case SCRIM_PROPERTY_ROTATION:
        return digest_numbers(digest + value.is_euler, value.numbers, value.is_euler ? 3 : 4);
    default:
        digest = digest_numbers(digest, value.numbers, scrim_property_width(property));
        return value.text ? scrim_hash_text(digest, value.text) : digest;
    }
}

uint64_t scrim_digest_handle(uint64_t digest, const Journal *journal, ScrimHandle handle) {
    if (handle.object < 0) {
        return scrim_hash_integer(digest, 0);
    }
    return scrim_hash_integer(digest, journal->objects.items[handle.object]->mark.key +
                                          (uint64_t)handle.bone);
}

uint64_t scrim_digest_place(uint64_t digest, ScrimPlace place) {
    return DIGEST_OF(DIGEST_OF(digest, place.basis), place.origin);
}

uint64_t scrim_digest_shape(uint64_t digest, const ScrimClothShape *shape) {
    int count = shape->strand_count, point_count = 0;
    for (int strand = 0; strand < count; strand++) {
        point_count += shape->point_counts[strand];
    }
    digest = digest_array(digest, shape->point_counts, count, sizeof(int));
    digest = digest_array(digest, shape->points, point_count, sizeof(ScrimVec3));
    digest = digest_array(digest, shape->stems, count, sizeof(ScrimClothPlace));
    digest = digest_array(digest, shape->pinned_tips, count, sizeof(bool));
    digest = digest_array(digest, shape->slits, count, sizeof(bool));
    digest = digest_array(digest, shape->stiffenings, count, sizeof(float));
    return DIGEST_OF(scrim_hash_integer(digest, shape->links), shape->normal);
}

static int node_count_of(const Journal *journal, int actor) {
    return journal->objects.items[actor]->asset->model->node_count;
}

uint64_t scrim_digest_skin(uint64_t digest, const Journal *journal, const Skin *skin) {
    const ScrimGeometry *geometry = skin->patch->geometry;
    digest = scrim_digest_handle(digest, journal, (ScrimHandle){skin->actor, skin->node});
    digest = scrim_hash_integer(digest, skin->is_face);
    digest =
        digest_array(digest, skin->is_chosen, node_count_of(journal, skin->actor), sizeof(bool));
    digest = digest_array(digest, geometry->points, geometry->point_count, sizeof(ScrimVec3));
    return digest_array(digest, geometry->triangles, geometry->triangle_count,
                        sizeof(ScrimTriangle));
}

static uint64_t digest_bodily(uint64_t digest, const Journal *journal, const Bodily *bodily) {
    const ScrimBody *body = bodily->body;
    digest = scrim_digest_handle(digest, journal, (ScrimHandle){bodily->actor, -1});
    for (int index = 0; index < body->capsule_count; index++) {
        const ScrimBodyCapsule *capsule = &body->capsules[index];
        digest = scrim_hash_bytes(digest, &capsule->shape,
                                  offsetof(ScrimShape, normal) + sizeof(ScrimVec3));
        digest = DIGEST_OF(DIGEST_OF(digest, capsule->node), capsule->escape);
    }
    for (int index = 0; index < bodily->skin_count; index++) {
        digest = scrim_digest_skin(digest, journal, bodily->skins[index]);
    }
    return digest_array(digest, body->is_covered, node_count_of(journal, bodily->actor),
                        sizeof(bool));
}

uint64_t scrim_digest_cut(uint64_t digest, const Journal *journal, const Cut *cut) {
    digest = scrim_digest_shape(digest, &cut->shape);
    digest = digest_array(digest, cut->offset, 1, sizeof(ScrimAffine));
    digest = DIGEST_OF(digest, cut->rest_space);
    digest = scrim_digest_handle(digest, journal, (ScrimHandle){cut->actor, -1});
    digest = scrim_digest_handle(digest, journal, (ScrimHandle){cut->over, -1});
    for (int index = 0; index < cut->body_count; index++) {
        digest = digest_bodily(digest, journal, &cut->bodies[index]);
    }
    for (int index = 0; index < cut->partner_count; index++) {
        digest = scrim_digest_handle(digest, journal, (ScrimHandle){cut->partners[index], -1});
    }
    return digest;
}
