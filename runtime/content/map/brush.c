// Turns a map's planes into polygons. What lies inside another brush is cut away, as a map's
// compiler does: it would flicker where two brushes overlap, and be walked on inside a wall.
#include "content/map/map.h"

#include "base/heap.h"
#include "content/import/polygon.h"

#include <stdlib.h>

#define ON_PLANE 0.01
#define FURTHEST (MODEL_REACH * MAP_UNITS)

enum { IN_FRONT = 1, BEHIND = 2 };

enum { FEW_BRUSHES = 32, SMALLEST_HALVED = 128, HALVING_WORK = 5000 };

typedef ARRAY(Winding) Windings;

// One face, as it is cut.
typedef struct {
    Map *map;
    const MapBrush *brush;
    const MapFace *face;
    Windings shown;
} Carving;

static double height_over(const MapFace *plane, MapPoint point) {
    double height = map_dot(plane->normal, point) - plane->distance;
    return fabs(height) < ON_PLANE ? 0 : height;
}

// Gives 0 for a winding that lies on the plane.
static int sides_of(const Winding *winding, const MapFace *plane) {
    int sides = 0;
    for (uint32_t i = 0; i < winding->count; i++) {
        double height = height_over(plane, winding->items[i]);
        sides |= (height > 0 ? IN_FRONT : 0) | (height < 0 ? BEHIND : 0);
    }
    return sides;
}

// Leaves the winding with its part behind the plane, and gives the part in front.
static Winding split(Winding *winding, const MapFace *plane) {
    Winding front = {0}, back = {0};
    for (uint32_t i = 0; i < winding->count; i++) {
        MapPoint a = winding->items[i], b = winding->items[(i + 1) % winding->count];
        double from = height_over(plane, a), to = height_over(plane, b);
        if (from >= 0) array_push(NULL, &front, a);
        if (from <= 0) array_push(NULL, &back, a);
        if (from * to >= 0) continue;
        MapPoint crossing = map_add_scaled(a, map_add_scaled(b, a, -1), from / (from - to));
        array_push(NULL, &front, crossing);
        array_push(NULL, &back, crossing);
    }
    array_free(NULL, winding);
    *winding = back;
    return front;
}

// A square on the face's plane, wider than any level.
static Winding whole_plane(const MapFace *face) {
    MapPoint up = fabs(face->normal.z) > 0.7 ? (MapPoint){0, 1, 0} : (MapPoint){0, 0, 1};
    MapPoint right = map_cross(up, face->normal), middle = map_scale(face->normal, face->distance);
    up = map_cross(face->normal, right);
    Winding square = {0};
    for (int i = 0; i < 4; i++) {
        MapPoint corner = map_add_scaled(middle, right, (i == 1 || i == 2 ? 4 : -4) * FURTHEST);
        array_push(NULL, &square, map_add_scaled(corner, up, (i >= 2 ? 4 : -4) * FURTHEST));
    }
    return square;
}

static bool shape_face(Map *map, MapBrush *brush, MapFace *face) {
    face->winding = whole_plane(face);
    for (const MapFace *other = brush->faces.items; other < brush->faces.items + brush->faces.count;
         other++) {
        if (!import_spend(map->import, 2 * (uint64_t)face->winding.count)) return false;
        int sides = sides_of(&face->winding, other);
        if (sides == IN_FRONT || (!sides && other < face)) face->winding.count = 0;
        if (sides != (IN_FRONT | BEHIND)) continue;
        Winding outside = split(&face->winding, other);
        array_free(NULL, &outside);
    }
    return true;
}

static MapBox box_with(MapBox box, const Winding *winding) {
    for (uint32_t i = 0; i < winding->count; i++) box = map_box_with(box, winding->items[i]);
    return box;
}

// Takes off what the cuts left on a whole number.
static double tidy(double number) {
    return round(number * 65536) / 65536 + 0.0;
}

bool map_shape_brush(Map *map, MapBrush *brush) {
    uint32_t sides = 0;
    brush->box = MAP_EMPTY_BOX;
    for (uint32_t i = 0; i < brush->faces.count; i++) {
        MapFace *face = &brush->faces.items[i];
        if (!shape_face(map, brush, face)) return false;
        sides += face->winding.count >= 3;
        for (uint32_t k = 0; k < face->winding.count; k++) {
            MapPoint *p = &face->winding.items[k];
            *p = (MapPoint){tidy(p->x), tidy(p->y), tidy(p->z)};
        }
        brush->box = box_with(brush->box, &face->winding);
    }
    MapPoint min = brush->box.min, max = brush->box.max;
    brush->closed = sides >= 4 && fmin(min.x, fmin(min.y, min.z)) >= -FURTHEST &&
                    fmax(max.x, fmax(max.y, max.z)) <= FURTHEST;
    return true;
}

static bool hides(const MapBrush *brush, const MapBrush *other) {
    return brush->opaque || (brush->liquid && other->liquid);
}

static int by_least_x(const void *left, const void *right) {
    const MapBrush *a = *(MapBrush *const *)left, *b = *(MapBrush *const *)right;
    double x = a->box.min.x, other = b->box.min.x;
    return x != other ? (x > other) - (x < other) : (a > b) - (a < b);
}

static bool boxes_touch(const MapBox *a, const MapBox *b) {
    return a->min.x <= b->max.x + ON_PLANE && b->min.x <= a->max.x + ON_PLANE &&
           a->min.y <= b->max.y + ON_PLANE && b->min.y <= a->max.y + ON_PLANE &&
           a->min.z <= b->max.z + ON_PLANE && b->min.z <= a->max.z + ON_PLANE;
}

// Lists for each brush those that may hide some of it, by a sweep along X.
static bool find_neighbours(Map *map, uint32_t first, uint32_t total) {
    MapBrush *all = map->brushes.items, **order = heap_alloc(total, sizeof(MapBrush *));
    uint32_t count = 0;
    for (uint32_t i = first; i < first + total; i++) {
        if (all[i].in_level) order[count++] = &all[i];
    }
    qsort(order, count, sizeof(MapBrush *), by_least_x);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        MapBrush *a = order[i];
        for (uint32_t k = i + 1; ok && k < count && order[k]->box.min.x <= a->box.max.x + ON_PLANE;
             k++) {
            MapBrush *b = order[k];
            bool touch = boxes_touch(&a->box, &b->box);
            ok = import_spend(map->import, touch ? 50 : 1);
            if (touch && hides(b, a)) array_push(NULL, &a->neighbours, (uint32_t)(b - all));
            if (touch && hides(a, b)) array_push(NULL, &b->neighbours, (uint32_t)(a - all));
        }
    }
    free(order);
    return ok;
}

static Winding winding_copy(const Winding *winding) {
    return (Winding){heap_copy(winding->items, winding->count * sizeof(MapPoint)), winding->count,
                     winding->count};
}

static void windings_cut_to(Windings *windings, uint32_t count) {
    for (uint32_t i = count; i < windings->count; i++) array_free(NULL, &windings->items[i]);
    windings->count = count;
}

// Adds to `outside` the pieces of a face's piece that the brush does not hide. `on_top` is whether
// the face shows where it is level with one of the brush's.
static void carve(const Winding *piece, const MapFace *face, const MapBrush *brush, bool on_top,
                  Windings *outside) {
    uint32_t before = outside->count;
    Winding inside = winding_copy(piece);
    bool missed = false;
    for (uint32_t i = 0; i < brush->faces.count && !missed; i++) {
        const MapFace *plane = &brush->faces.items[i];
        int sides = sides_of(&inside, plane);
        missed =
            sides == IN_FRONT || (!sides && on_top && map_dot(plane->normal, face->normal) > 0);
        if (sides == (IN_FRONT | BEHIND)) array_push(NULL, outside, split(&inside, plane));
    }
    array_free(NULL, &inside);
    if (!missed) return;
    windings_cut_to(outside, before);
    array_push(NULL, outside, winding_copy(piece));
}

// Cuts the piece by each brush in turn. Of two faces that are level, the later brush's shows.
static bool carve_by_all(Carving *c, const Winding *piece, const IndexArray *brushes) {
    Windings pieces = {0};
    array_push(NULL, &pieces, winding_copy(piece));
    bool ok = true;
    for (uint32_t i = 0; ok && i < brushes->count && pieces.count; i++) {
        const MapBrush *other = &c->map->brushes.items[brushes->items[i]];
        bool on_top = other < c->brush && hides(c->brush, other);
        Windings outside = {0};
        for (uint32_t k = 0; ok && k < pieces.count; k++) {
            ok = import_spend(c->map->import,
                              4 * (uint64_t)pieces.items[k].count * other->faces.count);
            carve(&pieces.items[k], c->face, other, on_top, &outside);
        }
        windings_cut_to(&pieces, 0);
        array_free(NULL, &pieces);
        pieces = outside;
    }
    for (uint32_t i = 0; i < pieces.count; i++) array_push(NULL, &c->shown, pieces.items[i]);
    array_free(NULL, &pieces);
    return ok;
}

// Through the middle of the box, and square to its longest side. Fails for a small box.
static bool halving_plane(const MapBox *box, MapFace *plane) {
    MapPoint size = map_add_scaled(box->max, box->min, -1);
    double longest = fmax(size.x, fmax(size.y, size.z));
    bool x = size.x == longest, y = !x && size.y == longest;
    *plane = (MapFace){.normal = {x, y, !x && !y}};
    plane->distance = round(map_dot(plane->normal, map_add_scaled(box->min, size, 0.5)));
    return longest > SMALLEST_HALVED;
}

// A floor under thousands of brushes is first halved until few touch each part. Otherwise every
// brush would be tried against every piece.
static bool carve_piece(Carving *c, const Winding *piece, const IndexArray *brushes) {
    if (!import_spend(c->map->import, brushes->count)) return false;
    MapBox box = box_with(MAP_EMPTY_BOX, piece);
    IndexArray near = {0};
    for (uint32_t i = 0; i < brushes->count; i++) {
        if (boxes_touch(&box, &c->map->brushes.items[brushes->items[i]].box))
            array_push(NULL, &near, brushes->items[i]);
    }
    MapFace plane;
    bool ok;
    if (near.count > FEW_BRUSHES && halving_plane(&box, &plane)) {
        Winding back = winding_copy(piece), front = split(&back, &plane);
        ok = import_spend(c->map->import, HALVING_WORK) && carve_piece(c, &back, &near) &&
             carve_piece(c, &front, &near);
        array_free(NULL, &back);
        array_free(NULL, &front);
    } else {
        ok = carve_by_all(c, piece, &near);
    }
    array_free(NULL, &near);
    return ok;
}

static bool add_piece(Map *map, const MapFace *face, const MapTexture *texture,
                      const Winding *piece) {
    Vertex *corners = heap_alloc(piece->count, sizeof *corners);
    for (uint32_t i = 0; i < piece->count; i++) {
        MapPoint point = piece->items[i];
        corners[i] =
            (Vertex){.position = map_position(point),
                     .normal = map_direction(face->normal),
                     .u = (float)(map_dot(point, face->u.axis) + face->u.shift) / texture->width,
                     .v = (float)(map_dot(point, face->v.axis) + face->v.shift) / texture->height,
                     .color = texture->color};
    }
    bool ok = import_polygon(map->import, corners, piece->count);
    free(corners);
    return ok;
}

static bool add_face(Map *map, const MapBrush *brush, const MapFace *face, bool collide) {
    const MapTexture blank = {.material = PLAIN_MATERIAL, .width = 1, .height = 1};
    bool drawn = !brush->marks.invisible && map_face_shows(map, face);
    if (face->winding.count < 3 || (!drawn && (brush->marks.intangible || !collide))) return true;
    const MapTexture *texture = drawn ? map_texture(map, face->texture) : &blank;
    Material material = texture->material;
    material.invisible = !drawn;
    material.intangible = brush->marks.intangible;
    material.clip = brush->marks.clip;
    if (brush->liquid) {
        material.alpha = ALPHA_BLEND;
        material.opacity = material.unlit ? 0.95f : 0.65f;
        material.two_sided = true;
    }
    Carving carving = {.map = map, .brush = brush, .face = face};
    uint32_t first = map->import->model->indices.count;
    bool ok = carve_piece(&carving, &face->winding, &brush->neighbours);
    for (uint32_t i = 0; ok && i < carving.shown.count; i++)
        ok = add_piece(map, face, texture, &carving.shown.items[i]);
    model_end_part(map->import->model, first, material);
    windings_cut_to(&carving.shown, 0);
    array_free(NULL, &carving.shown);
    return ok;
}

bool map_add_faces(Map *map, uint32_t first, uint32_t count, bool collide) {
    bool ok = find_neighbours(map, first, count);
    for (uint32_t i = first; i < first + count; i++) {
        const MapBrush *brush = &map->brushes.items[i];
        for (uint32_t k = 0; ok && brush->in_level && k < brush->faces.count; k++)
            ok = add_face(map, brush, &brush->faces.items[k], collide);
    }
    return ok;
}
