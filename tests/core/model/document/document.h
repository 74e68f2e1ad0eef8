/// Builds a glTF file for a test. There is one document at a time.
#ifndef SCRIM_TEST_DOCUMENT_H
#define SCRIM_TEST_DOCUMENT_H

#include "support.h"

#include <scrim/model.h>

#include <jansson.h>

#define PRIMITIVE "meshes/0/primitives/0/"
#define ATTRIBUTES PRIMITIVE "attributes/"

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT };
enum { NORMALIZED = 1 << 16 }; ///< To add to one of those.

/// The address and the size of these values, as two arguments.
#define VALUES(Item, ...) (const Item[]){__VA_ARGS__}, sizeof((const Item[]){__VA_ARGS__})
/// Adds an accessor of floats, and gives its index.
#define FLOATS(type, ...) document_accessor(type, FLOAT, VALUES(float, __VA_ARGS__))

/// Starts again from a file with nothing in it.
void document_begin(void);
/// Starts again from one node with the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), in accessor 0.
void document_begin_triangle(void);
/// Starts again from a small file that uses every feature.
void document_begin_everything(void);

json_t *document_root(void);
/// Sets the value at a path such as "nodes/0/name", making the way there. The JSON is written with
/// single quotes.
void document_set(const char *path, const char *format, ...) SCRIM_PRINTF(2);
/// Adds to the array at this path, and gives the new item's index.
int document_add(const char *path, const char *format, ...) SCRIM_PRINTF(2);
void document_link(const char *path, int index);

/// Each of these adds to a top-level array, and gives the index.
int document_view(const void *bytes, size_t size);
int document_accessor(const char *type, int component, const void *bytes, size_t size);
/// A view that EXT_meshopt_compression packs, in this mode and behind this filter.
int document_packed_view(const char *mode, const char *filter, const void *items, size_t count,
                         size_t stride);
typedef enum Encoding { AS_PNG, AS_JPEG, AS_WEBP } Encoding;
/// An image of RGBA pixels and a texture of it, which have the same index.
int document_texture(Encoding encoding, int width, int height, const uint8_t *pixels);

/// Adds a channel with a sampler of its own to the first animation.
void document_channel(int node, const char *path, const char *interpolation, int times, int values);

/// The document's buffer, its JSON, and both as a GLB. Each lasts until the next document.
ScrimBytes document_buffer(void);
const char *document_text(void);
ScrimBytes document_glb(void);

/// Writes a scratch file, without the wait for the disk that scratch_file has.
const char *document_save(const char *name, const void *bytes, size_t size);
/// Loads a file, and checks the model's promises. The model lasts until the tests end.
const ScrimModel *document_load_file(const char *path);
/// The same for the document, as "model.glb".
const ScrimModel *document_load(void);
/// What the last load warned of, one line each.
const char *document_warnings(void);

/// The load must fail with this code, and a message that names the file and holds `part`.
void expect_file_refused(const char *path, ScrimErrorCode code, const char *part);
void expect_refused(ScrimErrorCode code, const char *part);

/// Fails unless all that model.h and mesh.h promise holds.
void check_mesh(const ScrimMesh *mesh);
void check_model(const ScrimModel *model);

#endif
