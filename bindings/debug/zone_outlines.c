// Draws an actor's hit zones over the picture, each shape as its outline on the screen.
#include "bindings/debug/openers.h"
#include "bindings/view/picture.h"
#include "bindings/vm/fields.h"
#include "render/light/irradiance.h"
#include "sim/actor/actor.h"
#include "sim/animation/animation.h"
#include "sim/query/zones.h"

#include <stdlib.h>
#include <string.h>

// A plane cuts at most one more corner into a face.
enum { PLANES = 2 * SHAPE_SLABS, FACE_CORNERS = 4 + PLANES, SHAPE_CORNERS = PLANES * FACE_CORNERS };
enum { MOST_SHAPES = 512, ZONE_COUNT = FIRST_OWN_ZONE + MOST_ZONES };

// By zone. An actor's own take the rest in turn.
static const Color COLORS[] = {[ZONE_BODY] = {0.45f, 0.75f, 1, 1},
                               [ZONE_HEAD] = {1, 0.3f, 0.25f, 1},
                               [ZONE_LEFT_ARM] = {0.35f, 1, 0.45f, 1},
                               [ZONE_RIGHT_ARM] = {0.1f, 0.9f, 0.8f, 1},
                               [ZONE_LEFT_LEG] = {0.75f, 0.55f, 1, 1},
                               [ZONE_RIGHT_LEG] = {1, 0.55f, 0.9f, 1},
                               [FIRST_OWN_ZONE] = {1, 0.85f, 0.1f, 1},
                               {1, 0.55f, 0.1f, 1},
                               {0.8f, 1, 0.2f, 1},
                               {1, 1, 1, 1}};

static Color color_of(uint32_t zone) {
    size_t own = COUNT_OF(COLORS) - FIRST_OWN_ZONE;
    return COLORS[zone < FIRST_OWN_ZONE ? zone : FIRST_OWN_ZONE + (zone - FIRST_OWN_ZONE) % own];
}

// The shape lies where a point's dot product with `outwards` is at most `limit`.
typedef struct {
    Vec3 outwards;
    float limit;
} Plane;

static Plane plane_of(const BoneShape *shape, int number) {
    Vec3 normal = SLAB_NORMALS[number / 2];
    return number % 2 ? (Plane){normal, shape->high[number / 2]}
                      : (Plane){vec3_scale(normal, -1), -shape->low[number / 2]};
}

static int cut(Vec3 corners[FACE_CORNERS], int count, Plane plane) {
    Vec3 kept[FACE_CORNERS];
    int total = 0;
    for (int i = 0; i < count && total + 2 <= FACE_CORNERS; i++) {
        Vec3 a = corners[i], b = corners[(i + 1) % count];
        float from = vec3_dot(a, plane.outwards) - plane.limit,
              to = vec3_dot(b, plane.outwards) - plane.limit;
        if (from <= 0) kept[total++] = a;
        if ((from <= 0) != (to <= 0)) kept[total++] = vec3_lerp(a, b, from / (from - to));
    }
    memcpy(corners, kept, (size_t)total * sizeof *kept);
    return total;
}

// Each face is a large square on its plane, less what is beyond the others.
static int corners_of(const BoneShape *shape, Vec3 corners[SHAPE_CORNERS]) {
    int total = 0;
    for (int face = 0; face < PLANES; face++) {
        Plane plane = plane_of(shape, face);
        Vec3 normal = vec3_normalized(plane.outwards), *own = corners + total;
        Vec3 middle = vec3_scale(normal, plane.limit / vec3_length(plane.outwards));
        Vec3 x = tangent_of(normal), y = vec3_cross(normal, x);
        for (int i = 0; i < 4; i++) own[i] = vec3_add_scaled(middle, i % 2 ? y : x, i < 2 ? 4 : -4);
        int count = 4;
        for (int other = 0; other < PLANES; other++)
            count = other == face ? count : cut(own, count, plane_of(shape, other));
        total += count;
    }
    return total;
}

static int from_the_left(const void *left, const void *right) {
    const Pixel *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static bool turns_left(Pixel a, Pixel b, Pixel c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0.01f;
}

// Their convex hull, by Andrew's monotone chain. `hull` has room for twice as many.
static int hull_of(Pixel *points, int count, Pixel *hull) {
    qsort(points, (size_t)count, sizeof *points, from_the_left);
    int total = 0;
    for (int side = 0; count && side < 2; side++, total--) {
        for (int i = 0, start = total; i < count; i++) {
            Pixel next = points[side ? count - 1 - i : i];
            while (total >= start + 2 && !turns_left(hull[total - 2], hull[total - 1], next))
                total--;
            hull[total++] = next;
        }
    }
    return total;
}

// One that is partly behind the camera is left out.
static void draw_shape(Overlay *overlay, const Viewpoint *viewpoint, const Actor *actor,
                       const BoneShape *shape, const Affine *box, Color color) {
    Vec3 corners[SHAPE_CORNERS];
    Pixel points[SHAPE_CORNERS], hull[2 * SHAPE_CORNERS];
    int count = corners_of(shape, corners);
    for (int i = 0; i < count; i++) {
        Vec3 place =
            actor_point(actor, vec3_scale(affine_point(box, corners[i]), actor->traits.scale));
        if (!viewpoint_project(viewpoint, place, &points[i].x, &points[i].y) ||
            !(fabsf(points[i].x) + fabsf(points[i].y) < FAR_PIXELS))
            return;
    }
    count = hull_of(points, count, hull);
    if (count >= 3) overlay_polygon(overlay, hull, count, (Color){color.r, color.g, color.b, 0.2f});
    float width = maxf((float)viewpoint->height / 600, 1);
    for (int i = 0; i < count; i++)
        overlay_line(overlay, hull[i], hull[(i + 1) % count], width, color);
}

// Where a zone's label goes: at the middle of its largest shape.
typedef struct {
    Vec3 position;
    float size;
} Label;

static void draw_shapes(lua_State *L, const Actor *actor, Label labels[ZONE_COUNT]) {
    World *world = world_of(L);
    Viewpoint viewpoint = host_viewpoint(host_of(L));
    const BoneShapes *shapes = zones_shapes(world, actor);
    float ago = (1 - host_of(L)->blend) * TICK_SECONDS;
    const Affine *pose = actor->traits.model->joints.count
                             ? animation_pose(&world->resources->poser, actor, ago)
                             : NULL;
    Actor drawn = *actor;
    drawn.pose = actor_pose_between(actor, host_of(L)->blend);
    for (uint32_t i = 0; i < shapes->all.count && i < MOST_SHAPES; i++) {
        const BoneShape *shape = &shapes->all.items[i];
        uint32_t zone = zone_of_shape(actor, shape);
        if (!zone) continue;
        Affine box = bone_shape_box(shape, pose);
        draw_shape(&frame_of(L)->overlay, &viewpoint, &drawn, shape, &box, color_of(zone));
        float size = vec3_length(box.x) * vec3_length(box.y) * vec3_length(box.z);
        if (size > labels[zone].size)
            labels[zone] =
                (Label){actor_point(&drawn, vec3_scale(box.origin, drawn.traits.scale)), size};
    }
}

static int debug_draw_zones(lua_State *L) {
    const Actor *actor = actor_at(world_of(L), check_actor(L, 1, "actor"));
    Label labels[ZONE_COUNT] = {0};
    if (actor->zones && !camera_is_inside(&frame_of(L)->camera, actor->id))
        draw_shapes(L, actor, labels);
    lua_newtable(L);
    for (uint32_t zone = 0, count = 0; zone < ZONE_COUNT; zone++) {
        if (labels[zone].size == 0) continue;
        Color color = color_of(zone);
        lua_newtable(L);
        set_text(L, "name", zone_name(actor, zone));
        set_number(L, "damage", zone_damage(actor, zone));
        set_vec3(L, "position", labels[zone].position);
        set_vec3(L, "color", (Vec3){color.r, color.g, color.b});
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

void open_zone_outlines(lua_State *L) {
    script_module(L, "inspect", "debug.",
                  (luaL_Reg[]){{"draw_zones", debug_draw_zones}, {NULL, NULL}});
}
