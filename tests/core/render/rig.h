/// A frame under construction, a renderer that the tests of one program share, and the picture.
#ifndef SCRIM_TEST_RIG_H
#define SCRIM_TEST_RIG_H

#include "support.h"

#include <scrim/render.h>

#define WHITE ((ScrimVec3){1, 1, 1})
#define ORIGIN ((ScrimVec3){0, 0, 0})

/// Registers a test that starts with an empty, black frame and a small linear picture.
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

typedef struct Rig {
    ScrimArena arena;
    ScrimFrame frame;
    ScrimRenderOptions options;
    ScrimRenderer *renderer;
    ScrimPicture picture;
    ScrimRenderStats stats;
} Rig;

extern Rig rig;

int rig_set_up(void **fixture);
int rig_tear_down(void **fixture);
/// For the group: destroys the renderer.
int rig_close(void **fixture);

void look(ScrimVec3 from, ScrimVec3 at);

/// Each adds a draw that is white and purely diffuse. The pointer lasts until the test ends.
ScrimDraw *add_mesh(const ScrimMesh *mesh, ScrimVec3 position, ScrimVec3 scale);
ScrimDraw *add_sphere(ScrimVec3 centre, float radius);
ScrimDraw *add_box(ScrimVec3 centre, ScrimVec3 size);
/// 2 km wide, at y = 0.
ScrimDraw *add_ground(void);
/// A card_mesh at this z.
ScrimDraw *add_card(float z);

/// From -1 to 1 in X and Y, facing +Z, with the top left of a texture at its own top left. It has
/// the four corners in reading order.
ScrimMesh *card_mesh(void);
ScrimTexture make_texture(int width, int height, const uint8_t *pixels);
const ScrimPanorama *make_panorama(int width, ScrimVec3 (*light_from)(ScrimVec3 direction));

/// White. A sun of intensity pi makes a white surface that faces it show 1.
ScrimLight *add_light(ScrimLightType type, ScrimVec3 position, ScrimVec3 direction,
                      float intensity);
ScrimLight *add_sun(ScrimVec3 direction);
/// Gives a draw its own actor lighting.
void light_as_actor(ScrimDraw *draw, ScrimActorLighting lighting);
/// Fills the frame with something of every feature.
void add_everything(void);

ScrimVec3 unit(ScrimVec3 vector);
ScrimVec3 grey(float value);

/// Draws the frame into the rig's picture, or fails the test.
void render(void);
/// A copy of the picture, which lasts until the test ends.
ScrimPicture keep_picture(void);
double largest_difference(ScrimPicture other);
double mean_difference(ScrimPicture other);

ScrimVec3 pixel(int x, int y);
/// The picture where a point of the world is, blended between pixels.
ScrimVec3 seen_at(ScrimVec3 point);
/// From the camera through the middle of a pixel; a unit vector.
ScrimVec3 pixel_ray(int x, int y);
/// Where that ray meets y = 0.
ScrimVec3 ground_at(int x, int y);

#endif
