// Reading and writing the files of stored poses.
#include <scrim/stage/poses.h>

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char FORMAT[] = "scrim cloth pose";
enum { VERSION = 1 };
/// Room for several cloths of the most points. A parser takes many times a file's size.
enum { MOST_BYTES = 32 << 20, MOST_VALUES = 4 << 20 };
/// How many numbers a pin has, a point, and one past a tear.
enum { PIN_WIDTH = 3, POINT_WIDTH = 11, TORN_WIDTH = 17 };
/// Numbers are written in whole millionths, so that no C library or locale has a say in them.
enum { UNITS = 1000000 };
static const double MOST_NUMBER = 1e6;
/// A checksum is below this, so that any parser reads it exactly.
static const int64_t CHECKSUM_MODULUS = 1000000007;

static int64_t to_units(double number) {
    return (int64_t)floor(number * UNITS + 0.5);
}

static int64_t add_to_checksum(int64_t checksum, int64_t units) {
    return ((checksum * 31 + units) % CHECKSUM_MODULUS + CHECKSUM_MODULUS) % CHECKSUM_MODULUS;
}

// Writing.

typedef struct Writer {
    SCRIM_ARRAY(char) text;
    int64_t checksum;
    bool is_out_of_memory, is_out_of_range;
} Writer;

static void write_text(Writer *writer, const char *text) {
    for (; *text && !writer->is_out_of_memory; text++) {
        writer->is_out_of_memory = !SCRIM_PUSH(writer->text, *text);
    }
}

static void write_number(Writer *writer, float number) {
    writer->is_out_of_range |= !(fabsf(number) <= MOST_NUMBER);
    int64_t units = writer->is_out_of_range ? 0 : to_units(number);
    char digits[32];
    int end = snprintf(digits, sizeof digits, "%s%lld.%06lld", units < 0 ? "-" : "",
                       llabs(units) / UNITS, llabs(units) % UNITS);
    while (digits[end - 1] == '0') {
        end--;
    }
    digits[end - (digits[end - 1] == '.')] = '\0';
    write_text(writer, digits);
    writer->checksum = add_to_checksum(writer->checksum, units);
}

static void write_point(Writer *writer, ScrimVec3 rest, const ScrimSegmentPose *segment) {
    static const ScrimSegmentPose NONE;
    int width = !segment ? PIN_WIDTH : segment->is_torn ? TORN_WIDTH : POINT_WIDTH;
    segment = segment ? segment : &NONE;
    const float numbers[TORN_WIDTH] = {rest.x,
                                       rest.y,
                                       rest.z,
                                       segment->turn.x,
                                       segment->turn.y,
                                       segment->turn.z,
                                       segment->turn.w,
                                       segment->spin.x,
                                       segment->spin.y,
                                       segment->spin.z,
                                       segment->strain,
                                       segment->gap.x,
                                       segment->gap.y,
                                       segment->gap.z,
                                       segment->parting.x,
                                       segment->parting.y,
                                       segment->parting.z};
    for (int index = 0; index < width; index++) {
        write_text(writer, index == 0 ? "[" : ",");
        write_number(writer, numbers[index]);
    }
    write_text(writer, "]");
}

static bool write_name(Writer *writer, const char *name, ScrimError *error) {
    json_t *value = json_string(name);
    char *quoted = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    if (!quoted) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "the name \"%s\" is not UTF-8", name);
    }
    write_text(writer, quoted);
    free(quoted);
    return true;
}

static bool write_part(Writer *writer, const ScrimStoredPose *part, ScrimError *error) {
    write_text(writer, "    {\"name\": ");
    if (!write_name(writer, part->name, error)) {
        return false;
    }
    write_text(writer, ", \"strands\": [\n");
    for (int strand = 0, point = 0; strand < part->strand_count; strand++) {
        for (int index = 0; index < part->point_counts[strand]; index++, point++) {
            write_text(writer, index == 0 ? "      [" : ",\n       ");
            write_point(writer, part->points[point], index == 0 ? NULL : &part->segments[point]);
        }
        write_text(writer, strand + 1 < part->strand_count ? "],\n" : "]\n");
    }
    write_text(writer, "    ]}");
    return true;
}

static bool write_file(Writer *writer, const ScrimPoseFile *file, ScrimError *error) {
    char line[96];
    snprintf(line, sizeof line, "{\n  \"format\": \"%s\",\n  \"version\": %d,\n  \"parts\": [\n",
             FORMAT, VERSION);
    write_text(writer, line);
    for (int index = 0; index < file->part_count; index++) {
        if (!write_part(writer, &file->parts[index], error)) {
            return false;
        }
        write_text(writer, index + 1 < file->part_count ? ",\n" : "\n");
    }
    snprintf(line, sizeof line, "  ],\n  \"checksum\": %lld\n}\n", (long long)writer->checksum);
    write_text(writer, line);
    if (writer->is_out_of_range || writer->text.count > MOST_BYTES) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "a pose may have %d bytes, and no number beyond %g", MOST_BYTES,
                          MOST_NUMBER);
    }
    return !writer->is_out_of_memory || SCRIM_FAIL_MEMORY(error);
}

bool scrim_pose_file_save(const ScrimPoseFile *file, ScrimError *error) {
    Writer writer = {0};
    bool is_saved = write_file(&writer, file, error) &&
                    scrim_file_write(file->path, writer.text.items, writer.text.count, error);
    scrim_free(writer.text.items);
    return is_saved;
}

// Reading.

typedef struct Reader {
    ScrimArena *arena;
    int64_t checksum;
    ScrimError *error;
} Reader;

#define REFUSE(reader, ...) SCRIM_FAIL((reader)->error, SCRIM_ERROR_FORMAT, __VA_ARGS__)

static bool read_point(Reader *reader, const json_t *row, bool is_pin, ScrimVec3 *rest,
                       ScrimSegmentPose *segment) {
    size_t width = json_array_size(row);
    if (is_pin ? width != PIN_WIDTH : width != POINT_WIDTH && width != TORN_WIDTH) {
        return REFUSE(reader, "must be a list of %d numbers", is_pin ? PIN_WIDTH : POINT_WIDTH);
    }
    float numbers[TORN_WIDTH] = {[6] = 1};
    for (size_t index = 0; index < width; index++) {
        const json_t *item = json_array_get(row, index);
        if (!json_is_number(item) || fabs(json_number_value(item)) > MOST_NUMBER) {
            return REFUSE(reader, "must hold only numbers within %g", MOST_NUMBER);
        }
        numbers[index] = (float)json_number_value(item);
        reader->checksum = add_to_checksum(reader->checksum, to_units(json_number_value(item)));
    }
    *rest = scrim_vec3(numbers[0], numbers[1], numbers[2]);
    *segment = (ScrimSegmentPose){.turn = {numbers[3], numbers[4], numbers[5], numbers[6]},
                                  .spin = {numbers[7], numbers[8], numbers[9]},
                                  .strain = numbers[10],
                                  .is_torn = width == TORN_WIDTH,
                                  .gap = {numbers[11], numbers[12], numbers[13]},
                                  .parting = {numbers[14], numbers[15], numbers[16]}};
    return fabsf(scrim_quat_dot(segment->turn, segment->turn) - 1) < 0.01f ||
           REFUSE(reader, "has a turn that is not a unit quaternion");
}

static bool count_points(Reader *reader, const json_t *strands, int *counts, size_t *total) {
    for (size_t strand = 0; strand < json_array_size(strands); strand++) {
        size_t count = json_array_size(json_array_get(strands, strand));
        if (count < 2 || count > SCRIM_CLOTH_MAX_STRAND_POINTS) {
            return REFUSE(reader, "strand %zu must be a list of 2 to %d points", strand + 1,
                          SCRIM_CLOTH_MAX_STRAND_POINTS);
        }
        counts[strand] = (int)count;
        *total += count;
    }
    return true;
}

static bool read_part(Reader *reader, const json_t *value, ScrimStoredPose *part) {
    const char *name = json_string_value(json_object_get(value, "name"));
    const json_t *strands = json_object_get(value, "strands");
    size_t strand_count = json_array_size(strands), total = 0;
    if (!name || strand_count == 0 || strand_count > SCRIM_CLOTH_MAX_STRANDS) {
        return REFUSE(reader, "it needs a \"name\", and a list of 1 to %d \"strands\"",
                      SCRIM_CLOTH_MAX_STRANDS);
    }
    int *counts = SCRIM_NEW(reader->arena, int, strand_count);
    if (!(counts || SCRIM_FAIL_MEMORY(reader->error)) ||
        !count_points(reader, strands, counts, &total)) {
        return false;
    }
    ScrimVec3 *points = SCRIM_NEW(reader->arena, ScrimVec3, total);
    ScrimSegmentPose *segments = SCRIM_NEW(reader->arena, ScrimSegmentPose, total);
    *part = (ScrimStoredPose){scrim_arena_format(reader->arena, "%s", name), (int)strand_count,
                              counts, points, segments};
    if (!part->name || !points || !segments) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    for (size_t strand = 0; strand < strand_count; strand++) {
        for (int index = 0; index < counts[strand]; index++) {
            const json_t *row = json_array_get(json_array_get(strands, strand), (size_t)index);
            if (!read_point(reader, row, index == 0, points++, segments++)) {
                scrim_error_prefix(reader->error, "point %d of strand %zu ", index + 1, strand + 1);
                return false;
            }
        }
    }
    return true;
}

static bool check_version(Reader *reader, const json_t *root) {
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, FORMAT) != 0) {
        return REFUSE(reader, "it is not a pose file, whose \"format\" is \"%s\"", FORMAT);
    }
    double version = json_number_value(json_object_get(root, "version"));
    if (version > VERSION) {
        return SCRIM_FAIL(reader->error, SCRIM_ERROR_UNSUPPORTED,
                          "it has version %g of the format, and this Scrim reads up to %d; update "
                          "Scrim, or save the pose again",
                          version, VERSION);
    }
    return version == VERSION || REFUSE(reader, "its \"version\" must be %d", VERSION);
}

static bool read_file(Reader *reader, const json_t *root, ScrimPoseFile *file) {
    const json_t *list = json_object_get(root, "parts");
    if (!check_version(reader, root) ||
        !(json_array_size(list) > 0 ||
          REFUSE(reader, "it needs a list of one or more \"parts\""))) {
        return false;
    }
    ScrimStoredPose *parts = SCRIM_NEW(reader->arena, ScrimStoredPose, json_array_size(list));
    if (!parts) {
        return SCRIM_FAIL_MEMORY(reader->error);
    }
    file->parts = parts;
    file->part_count = (int)json_array_size(list);
    for (int index = 0; index < file->part_count; index++) {
        if (!read_part(reader, json_array_get(list, (size_t)index), &parts[index])) {
            scrim_error_prefix(reader->error, "in part %d, ", index + 1);
            return false;
        }
    }
    const json_t *checksum = json_object_get(root, "checksum");
    return !checksum || json_number_value(checksum) == (double)reader->checksum ||
           REFUSE(reader, "it is damaged, since its numbers do not give its \"checksum\"; save the "
                          "pose again, or remove that line if you changed them on purpose");
}

static json_t *parse(Reader *reader, ScrimBytes bytes) {
    const char *text = (const char *)bytes.data;
    size_t start = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0, value_count = 0;
    for (size_t offset = 0; offset < bytes.size; offset++) {
        value_count += text[offset] == ',' || text[offset] == '[' || text[offset] == '{';
    }
    if (value_count > MOST_VALUES) {
        scrim_error_set(reader->error, SCRIM_ERROR_LIMIT, "it has over %d values", MOST_VALUES);
        return NULL;
    }
    json_error_t problem;
    json_t *root = json_loadb(text + start, bytes.size - start,
                              JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &problem);
    if (!root && (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0)) {
        (void)REFUSE(reader, "it is saved as UTF-16; save it as UTF-8");
    } else if (!root) {
        (void)REFUSE(reader, "it is damaged, or is not a pose file; line %d, column %d: %s",
                     problem.line, problem.column, problem.text);
    }
    return root;
}

const ScrimPoseFile *scrim_pose_file_load(const char *path, ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    ScrimBytes bytes;
    ScrimPoseFile *file = SCRIM_NEW(arena, ScrimPoseFile, 1);
    bool is_read = ((file && (file->path = scrim_arena_format(arena, "%s", path))) ||
                    SCRIM_FAIL_MEMORY(error)) &&
                   scrim_file_read(path, MOST_BYTES, &scratch, &bytes, error);
    Reader reader = {.arena = arena, .error = error};
    json_t *root = is_read ? parse(&reader, bytes) : NULL;
    bool is_well = root && read_file(&reader, root, file);
    if (is_read && !is_well) {
        scrim_error_prefix(error, "%s: ", path);
    }
    json_decref(root);
    scrim_arena_free(&scratch);
    return is_well ? file : NULL;
}
