// Draws what only C knows the shape of: the navmesh, and actors' colliders.
#include "bindings/debug/openers.h"
#include "bindings/view/picture.h"
#include "sim/actor/actor.h"
#include "sim/world.h"

#include <stdlib.h>

#define NAVMESH_RANGE 45.0f
#define LIFT 0.05f
#define LEAP_RISE 0.5f
#define KERB 0.08f
#define EDGE_STEP 1.0f // a polygon is flat where the ground under it is not
enum { MOST_POLYGONS = 6000, ARC_SIDES = 8 };

static const Color OPEN = {0.1f, 0.7f, 1, 1}, CUT_OFF = {1, 0.6f, 0.15f, 1}, LINK = {1, 0.4f, 1, 1},
                   LEAP = {0.4f, 1, 0.3f, 1};

typedef struct {
    Frame *frame;
    const Level *level;
    NavMesh *mesh;
} NavDrawing;

static Vec3 on_ground(const NavDrawing *drawing, Vec3 point) {
    return vec3_raised(level_settle(drawing->level, point), LIFT);
}

static Color faded(Color color, float opacity) {
    color.a = opacity;
    return color;
}

// An edge with no polygon beyond it is a walker's wall.
static bool is_wall(const NavDrawing *drawing, PolyRef poly, Vec3 middle, Segment edge) {
    Vec3 half = vec3_lerp(edge.from, edge.to, 0.5f), along = vec3_sub(edge.to, edge.from);
    Vec3 out = vec3_normalized((Vec3){along.z, 0, -along.x});
    float beyond = vec3_dot(out, vec3_sub(half, middle)) > 0 ? 0.05f : -0.05f;
    NavPoint next;
    return !navmesh_locate(drawing->mesh, vec3_add_scaled(half, out, beyond), 0.01f, 1, &next) ||
           next.poly == poly;
}

// One edge, with the wedge between it and the polygon's middle. A wall gets a low kerb.
static void draw_wedge(const NavDrawing *drawing, Vec3 middle, Segment edge, bool wall,
                       Color color) {
    int steps = 1 + (int)minf(vec3_distance(edge.from, edge.to) / EDGE_STEP, 32);
    Vec3 last = on_ground(drawing, edge.from);
    for (int i = 1; i <= steps; i++) {
        Vec3 next = on_ground(drawing, vec3_lerp(edge.from, edge.to, (float)i / (float)steps));
        frame_face(drawing->frame, (Triangle){middle, last, next}, faded(color, 0.25f));
        frame_line(drawing->frame, last, next, faded(color, wall ? 1 : 0.6f));
        if (wall) {
            Vec3 top = vec3_raised(next, KERB);
            frame_face(drawing->frame, (Triangle){last, next, top}, faded(color, 0.8f));
            frame_face(drawing->frame, (Triangle){last, top, vec3_raised(last, KERB)},
                       faded(color, 0.8f));
        }
        last = next;
    }
}

static void draw_polygon(const NavDrawing *drawing, PolyRef poly, Color color) {
    Vec3 corners[POLY_CORNERS], middle = {0};
    int count = detour_poly_corners(drawing->mesh->detour, poly, corners);
    for (int i = 0; i < count; i++) middle = vec3_add_scaled(middle, corners[i], 1 / (float)count);
    middle = on_ground(drawing, middle);
    for (int i = 0; i < count; i++) {
        Segment edge = {corners[i], corners[(i + 1) % count]};
        draw_wedge(drawing, middle, edge, is_wall(drawing, poly, middle, edge), color);
    }
}

static int by_number(const void *left, const void *right) {
    PolyRef a = *(const PolyRef *)left, b = *(const PolyRef *)right;
    return (a > b) - (a < b);
}

// Those that the actor could make, from the polygons that are drawn. Each is brighter where it
// starts.
static void draw_leaps(const NavDrawing *drawing, PolyRef poly) {
    const LeapTable *table = drawing->mesh->leaps;
    const uint32_t *first = &table->first.items[detour_poly_index(drawing->mesh->detour, poly)];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const NavLeap *leap = &table->leaps.items[i];
        if (!leap->open || !leap_limits_allow(table->limits, leap->needs)) continue;
        Vec3 from = vec3_raised(leap->from.position, LIFT),
             to = vec3_raised(leap->to.position, LIFT);
        Vec3 top = vec3_lerp(from, to, 0.5f);
        top.y = maxf(from.y, to.y) + leap->hurdle + LEAP_RISE;
        frame_line(drawing->frame, from, top, LEAP);
        frame_line(drawing->frame, top, to, faded(LEAP, 0.4f));
    }
}

// It bakes nothing: a size that nobody has walked at has no mesh to show.
static int debug_draw_navmesh(lua_State *L) {
    check_playing(L);
    const Level *level = world_level(world_of(L));
    const Motion *motion =
        lua_isnoneornil(L, 1) ? NULL : motion_at(world_of(L), check_actor(L, 1, "actor"));
    NavMesh *mesh = motion && motion->mesh ? motion->mesh
                    : level->meshes.count  ? level->meshes.items[0]
                                           : NULL;
    lua_pushboolean(L, mesh != NULL);
    if (!mesh) return 1;
    PolyRef home = motion && motion->mesh ? motion->route.at.poly : 0;
    if (motion && motion->mesh)
        navmesh_limit_leaps(
            mesh, actor_at(world_of(L), check_actor(L, 1, "actor"))->traits.abilities.leaps);
    Vec3 eye = host_viewpoint(host_of(L)).eye;
    IndexArray polys = {0};
    for (float range = NAVMESH_RANGE; range == NAVMESH_RANGE || polys.count > MOST_POLYGONS;) {
        polys.count = 0;
        detour_polys_in(mesh->detour, bounds_around(eye, (Vec3){range, 4 * range, range}), &polys);
        range *= 0.7f;
    }
    if (polys.count) qsort(polys.items, polys.count, sizeof *polys.items, by_number);
    for (uint32_t i = 0; i < polys.count; i++) {
        PolyRef poly = polys.items[i];
        if (i && poly == polys.items[i - 1]) continue; // Detour may list one twice
        bool reached = !home || navmesh_reaches(mesh, navmesh_island(mesh, home), poly);
        draw_polygon(&(NavDrawing){frame_of(L), level, mesh}, poly, reached ? OPEN : CUT_OFF);
        if (mesh->leaps) draw_leaps(&(NavDrawing){frame_of(L), level, mesh}, poly);
    }
    array_free(NULL, &polys);
    for (uint32_t i = 0; i < level->geometry.links.count; i++) {
        const Link *link = &level->geometry.links.items[i];
        frame_line(frame_of(L), vec3_raised(link->from, LIFT), vec3_raised(link->to, LIFT), LINK);
    }
    return 1;
}

static void shape_line(Frame *frame, const Shape *shape, Vec3 from, Vec3 to, Color color) {
    frame_line(frame, vec3_add(shape->center, quat_rotate(shape->rotation, from)),
               vec3_add(shape->center, quat_rotate(shape->rotation, to)), color);
}

static void draw_box(Frame *frame, const Shape *shape, Color color) {
    Vec3 h = shape->half;
    for (int i = 0; i < 4; i++) {
        float a = i & 1 ? 1 : -1, b = i & 2 ? 1 : -1;
        shape_line(frame, shape, (Vec3){-h.x, a * h.y, b * h.z}, (Vec3){h.x, a * h.y, b * h.z},
                   color);
        shape_line(frame, shape, (Vec3){a * h.x, -h.y, b * h.z}, (Vec3){a * h.x, h.y, b * h.z},
                   color);
        shape_line(frame, shape, (Vec3){a * h.x, b * h.y, -h.z}, (Vec3){a * h.x, b * h.y, h.z},
                   color);
    }
}

static void draw_capsule(Frame *frame, const Shape *shape, Color color) {
    float radius = shape->half.x, waist = shape->half.y - radius;
    for (int end = -1; end <= 1; end += 2) {
        Vec3 center = quat_rotate(shape->rotation, (Vec3){0, (float)end * waist, 0});
        frame_ring(frame, vec3_add(shape->center, center),
                   quat_rotate(shape->rotation, (Vec3){radius, 0, 0}),
                   quat_rotate(shape->rotation, (Vec3){0, 0, radius}), color);
        for (int side = 0; side < 4; side++) {
            Vec3 out = vec3_scale(yaw_forward(90.0f * (float)side), radius), last = out;
            for (int i = 0; i <= ARC_SIDES; i++) {
                Vec3 turn = yaw_forward(90.0f * (float)i / ARC_SIDES);
                Vec3 next =
                    vec3_raised(vec3_scale(out, turn.z), (float)end * (waist + radius * turn.x));
                shape_line(frame, shape, last, next, color);
                last = next;
            }
        }
    }
}

static int debug_draw_collider(lua_State *L) {
    Actor actor = *actor_at(world_of(L), check_actor(L, 1, "actor"));
    Color color = optional_color(L, 2);
    if (camera_is_inside(&frame_of(L)->camera, actor.id)) return 0;
    actor.pose = actor_pose_between(&actor, host_of(L)->blend);
    Shape shape = actor_shape(&actor);
    shape.half = vec3_add(shape.half, (Vec3){0.01f, 0.01f, 0.01f}); // clear of a box's own faces
    (shape.kind == SHAPE_BOX ? draw_box : draw_capsule)(frame_of(L), &shape, color);
    return 0;
}

static int debug_draw_triangle(lua_State *L) {
    Triangle face = {.a = check_vec3(L, 1, "a")};
    face.b = check_vec3(L, 2, "b");
    face.c = check_vec3(L, 3, "c");
    frame_face(frame_of(L), face, optional_color(L, 4));
    return 0;
}

void open_wireframes(lua_State *L) {
    script_module(L, "inspect", "debug.",
                  (luaL_Reg[]){{"draw_navmesh", debug_draw_navmesh},
                               {"draw_collider", debug_draw_collider},
                               {"draw_triangle", debug_draw_triangle},
                               {NULL, NULL}});
}
