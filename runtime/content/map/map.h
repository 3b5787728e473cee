// What the parts of the reader of Quake's .map format share. Everything here is in the map's own
// space: Z is up, and 32 units make a metre.
#pragma once

#include "content/import/import.h"
#include "content/map/wad_files.h"

#define MAP_UNITS 32.0

// Brushes are cut from planes that may be thousands of units away, which floats cannot do exactly.
typedef struct {
    double x, y, z;
} MapPoint;

typedef struct {
    MapPoint min, max;
} MapBox;

#define MAP_EMPTY_BOX ((MapBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

typedef ARRAY(MapPoint) Winding;

// A texture's coordinate, in pixels, is a point's dot product with `axis`, plus `shift`.
typedef struct {
    MapPoint axis;
    double shift;
} MapAxis;

typedef enum {
    LOOK_PLAIN,
    LOOK_BLANK,  // not drawn, on a brush that is otherwise a wall
    LOOK_CLEAR,  // not drawn, and what is behind it is drawn: sky, and a clip for weapons
    LOOK_CLIP,   // the same, and a brush of nothing else stops only what moves
    LOOK_LIQUID, // its brush is seen through, and walked through
    LOOK_NONE,   // its brush is only a note to a compiler or a game, such as a trigger
} Look;

typedef struct {
    char *name;
    bool ready, missing; // the rest is filled when a face first needs it
    Material material;
    Vec3 color;
    float width, height;
} MapTexture;

typedef struct {
    MapPoint normal; // outwards, and of length 1
    double distance;
    MapAxis u, v;
    uint32_t texture;
    uint32_t contents, flags; // Quake 2's and 3's
    Look look;
    Winding winding; // counter-clockwise from outside; empty if the other faces cut it all away
} MapFace;

typedef struct {
    ARRAY(MapFace) faces;
    uint32_t line;
    MapBox box;
    Material marks; // whether it is intangible or invisible
    bool closed;    // it has been shaped, and its faces make a solid
    bool liquid;
    bool opaque;   // it is solid, and hides whatever is inside it
    bool in_level; // its faces are part of the model
    IndexArray neighbours;
} MapBrush;

typedef struct {
    char *key, *value;
} MapPair;

typedef struct {
    ARRAY(MapPair) pairs;
    uint32_t first_brush, brush_count, line;
} MapEntity;

typedef struct {
    Vec3 color; // sRGB
    float strength, range;
} MapLamp;

// What becomes of an entity's brushes or light.
typedef enum { FATE_KEPT, FATE_CUT_OUT, FATE_DROPPED } Fate;

typedef struct {
    uint32_t node;
    uint64_t hash; // the same for as long as its brushes are
    Model model;   // in the space of the box round them
} Cutout;

typedef struct {
    ARRAY(Fate) fates; // for each of a survey's `entities`; the nth of them becomes node n
    ARRAY(Cutout) cutouts;
} Cutting;

typedef struct {
    Import *import;
    Cutting *cutting; // NULL unless it is read for a level
    bool surveying;   // it will be read again, so it gives no warnings
    WadFiles wads;
    ARRAY(MapEntity) entities;
    ARRAY(MapBrush) brushes;
    ARRAY(MapTexture) textures;
    int stand_in; // the image for textures that are missing, or -1
} Map;

static inline double map_dot(MapPoint a, MapPoint b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline MapPoint map_add_scaled(MapPoint a, MapPoint b, double by) {
    return (MapPoint){a.x + b.x * by, a.y + b.y * by, a.z + b.z * by};
}
static inline MapPoint map_scale(MapPoint a, double by) {
    return map_add_scaled((MapPoint){0}, a, by);
}
static inline MapPoint map_cross(MapPoint a, MapPoint b) {
    return (MapPoint){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline MapBox map_box_with(MapBox box, MapPoint p) {
    return (MapBox){{fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)},
                    {fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)}};
}
// Into our space, where Y is up.
static inline Vec3 map_direction(MapPoint p) {
    return vec3_of((float)p.x, (float)p.z, (float)(0 - p.y));
}
static inline Vec3 map_position(MapPoint p) {
    return map_direction(map_scale(p, 1 / MAP_UNITS));
}

// Fills the entities, their brushes' planes, and the textures' names.
bool map_parse(Map *map, const Bytes *text);

// Gives each face its winding and the brush its bounds.
bool map_shape_brush(Map *map, MapBrush *brush);
// Adds those of a run of brushes that are `in_level` to the model, less what is hidden inside
// others of them. The faces that are not drawn are added too if they are to collide.
bool map_add_faces(Map *map, uint32_t first, uint32_t count, bool collide);

Look map_look(const Map *map, const MapFace *face);
// The first, or NULL.
const MapFace *map_face_with(const Map *map, const MapBrush *brush, Look look);
// Whether a face with this look and texture is drawn.
bool map_face_shows(const Map *map, const MapFace *face);
// Reads it on first use.
const MapTexture *map_texture(Map *map, uint32_t index);
// One warning for all.
void map_warn_of_textures(const Map *map);

// Gives "" if it has none.
const char *map_value(const MapEntity *entity, const char *key);
// Its keys, with their values typed, less those that only an editor reads.
ModelExtra map_properties(const MapEntity *entity);
// Fails if it is not three numbers.
bool map_origin(const MapEntity *entity, Vec3 *position);
float map_yaw(const MapEntity *entity);
// The way that its `angle` or `angles` points, if it has one.
bool map_aim(const MapEntity *entity, MapPoint *direction);
// Fails unless it gives light.
bool map_lamp(const MapEntity *entity, MapLamp *lamp);
// Adds its light, if it gives any, at the last node.
bool map_add_light(const Map *map, const MapEntity *entity);
// Adds the entity as a node. Takes the properties. `bounds` are its
// brushes', if it has any.
bool map_add_entity(const Map *map, const MapEntity *entity, ModelExtra properties,
                    const Bounds *bounds);
// From the worldspawn's.
ModelExtra map_settings(const MapEntity *world);

// Reads a whole file into the model. It may rewrite the text.
bool map_read(Import *import, Bytes *text, Cutting *cutting);
// Fills a table with the worldspawn's `keys`, the `entities` that are not only structure, and the
// `liquids`. See survey.h. It reads no other file, and builds nothing.
bool map_survey(Import *import, Bytes *text, ModelExtra *survey);
