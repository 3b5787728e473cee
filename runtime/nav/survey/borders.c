#include "nav/survey/borders.h"

#define SPACING 0.5f // between tries along an edge; twice this after a success
#define INSET 0.03f  // keeps an end inside its polygon
#define SAME_CORNER 0.05f
#define LEAST_TURN 0.25f // the sine of the angle at which a bend in a border is a corner
#define SQUARELY 0.9995f // the cosine of an angle
#define LEEWAY 0.02f
#define SAME_LEVEL 0.5f
// Where a cornice or a slope is under a ledge, a drop is tried this much further out.
#define FURTHER_OUT 0.6f
enum { FENCE_STRIDE = 3 }; // in tries, between leaps over a solid fence
enum { DROP_TRIES = 3, MOST_LANDINGS = 32, MOST_FAILURES = 6, MOST_AT_CORNER = 16 };

// An edge with nothing beyond it.
typedef struct {
    PolyRef poly;
    int edge;
    Segment span;
    Vec3 along, outward; // level, and of length 1
} Border;

typedef struct {
    const Survey *survey;
    IndexArray near; // the polygons within reach
    FoundLeaps *found;
} Lookout;

// A place to land, at `distance` along a line.
typedef struct {
    float distance;
    Vec3 position;
    bool mirrored; // the same leap is found from that side
} Landing;

typedef struct {
    Landing items[MOST_LANDINGS]; // the nearest first, and of those the highest
    int count;
} Landings;

static const Outline *outline_of(const Survey *survey, PolyRef poly) {
    return &survey->outlines[detour_poly_index(survey->detour, poly)];
}

// From the navmesh on one side of the widest gap to that on the other.
static float longest_leap(const Survey *survey) {
    return survey->reach + 2 * course_margin(&survey->terrain);
}

static Vec3 corner_of(const Outline *outline, int corner) {
    const Edge *edge = &outline->edges[corner % outline->count];
    return (Vec3){edge->x, 0, edge->z};
}

static Vec3 along_edge(const Edge *edge) {
    return (Vec3){-edge->inward_z, 0, edge->inward_x};
}

// Its heights are 0.
static Border border_of(const Outline *outline, PolyRef poly, int index) {
    const Edge *edge = &outline->edges[index];
    return (Border){poly,
                    index,
                    {corner_of(outline, index), corner_of(outline, index + 1)},
                    along_edge(edge),
                    {-edge->inward_x, 0, -edge->inward_z}};
}

// The direction in which the navmesh's border goes on after this part of it.
static Vec3 onward_from(const Survey *survey, const Border *border) {
    const Outline *outline = outline_of(survey, border->poly);
    int edge = (border->edge + 1) % outline->count;
    for (int turns = 0; turns < MOST_AT_CORNER && outline->beyond[edge]; turns++) {
        outline = outline_of(survey, outline->beyond[edge]);
        for (edge = 0; vec3_distance(corner_of(outline, edge), border->span.to) > SAME_CORNER;) {
            if (++edge == outline->count) return border->along; // tiles need not share corners
        }
    }
    return along_edge(&outline->edges[edge]);
}

// True for one of any two opposite directions, and not in doubt for those along an axis or a
// diagonal.
static bool is_first_way(Vec3 direction) {
    return direction.x + 0.37f * direction.z > 0;
}

// The floor under a point of a polygon, which is given as seen from above.
static bool find_floor(const Survey *survey, PolyRef poly, Vec3 *point) {
    point->y = detour_closest(survey->detour, poly, *point).y;
    return course_settle(&survey->terrain, point);
}

static void add_landing(Landings *landings, Landing landing) {
    Landing *items = landings->items;
    int at = landings->count;
    for (; at > 0; at--) {
        const Landing *other = &items[at - 1];
        if (other->distance < landing.distance ||
            (other->distance == landing.distance && other->position.y >= landing.position.y))
            break;
        if (at < MOST_LANDINGS) items[at] = *other;
    }
    if (at == MOST_LANDINGS) return;
    items[at] = landing;
    landings->count += landings->count < MOST_LANDINGS;
}

// Where a line is inside a polygon, seen from above, and the edge by which it enters.
static bool clip_line(const Outline *outline, Vec3 from, Vec3 direction, float *enter, float *leave,
                      int *entrance) {
    for (int i = 0; i < outline->count && *enter < *leave; i++) {
        const Edge *edge = &outline->edges[i];
        float depth = (from.x - edge->x) * edge->inward_x + (from.z - edge->z) * edge->inward_z,
              rate = direction.x * edge->inward_x + direction.z * edge->inward_z;
        if (rate < 0) {
            *leave = minf(*leave, -depth / rate);
        } else if (depth + *enter * rate < 0) {
            *enter = rate > 0 ? -depth / rate : INFINITY;
            *entrance = i;
        }
    }
    return *enter < *leave;
}

// Of two long borders that face each other squarely, only one need look across.
static bool faces_back(const Outline *outline, int index, Vec3 direction) {
    Border border = border_of(outline, 0, index);
    return !outline->beyond[index] && !is_first_way(direction) &&
           vec3_dot(border.outward, direction) < -SQUARELY &&
           vec3_distance(border.span.from, border.span.to) > 2 * SPACING;
}

// Those just past the edge, and wherever the line comes to other ground. What is higher up finds
// this place itself.
static void list_landings(const Lookout *lookout, Vec3 from, Vec3 direction, float past,
                          Landings *landings) {
    const Survey *survey = lookout->survey;
    for (uint32_t i = 0; i < lookout->near.count; i++) {
        PolyRef poly = lookout->near.items[i];
        const Outline *outline = outline_of(survey, poly);
        float enter = past, leave = longest_leap(survey);
        int entrance = -1;
        if (!clip_line(outline, from, direction, &enter, &leave, &entrance)) continue;
        for (int k = -1; k < DROP_TRIES; k++) {
            float distance =
                k < 0 ? minf(enter + INSET, (enter + leave) / 2) : past + (float)k * FURTHER_OUT;
            if (k < 0 ? entrance < 0 || outline->beyond[entrance]
                      : distance < enter || distance > leave)
                continue;
            Vec3 point = vec3_add_scaled(from, direction, distance);
            point.y = detour_closest(survey->detour, poly, point).y;
            bool mirrored = fabsf(point.y - from.y) < SAME_LEVEL / 2 && entrance >= 0 &&
                            faces_back(outline, entrance, direction);
            if (point.y < from.y + limits_slack(survey->terrain.limits))
                add_landing(landings, (Landing){distance, point, mirrored});
        }
    }
}

static bool try_leap(Lookout *lookout, float run, Vec3 from, Vec3 to) {
    const Survey *survey = lookout->survey;
    FoundLeap leap = {.from = from, .to = to};
    if (!course_measure(&survey->terrain, run, &leap) || leap.gap > survey->reach + LEEWAY)
        return false;
    array_push(NULL, lookout->found, leap);
    return true;
}

// Beyond a place where it can land, only a higher one is of use.
static void try_landings(Lookout *lookout, Vec3 from, float run, const Landings *landings) {
    const Terrain *terrain = &lookout->survey->terrain;
    float highest = -INFINITY;
    for (int i = 0, failures = 0; i < landings->count && failures < MOST_FAILURES; i++) {
        if (landings->items[i].mirrored) break;
        Vec3 to = landings->items[i].position;
        if (to.y < highest + SAME_LEVEL || !course_settle(terrain, &to)) continue;
        float top = maxf(from.y, to.y);
        if (course_is_walled(terrain, (Segment){{from.x, top, from.z}, {to.x, top, to.z}})) break;
        if (!try_leap(lookout, run, from, to)) {
            failures++;
            continue;
        }
        highest = to.y;
    }
}

static void gather(Lookout *lookout, Bounds bounds) {
    lookout->near.count = 0;
    bounds.min.y -= TALLEST_LEAP;
    detour_polys_in(lookout->survey->detour, bounds, &lookout->near);
}

static void gather_beyond(Lookout *lookout, const Border *border, float top) {
    Bounds edge = bounds_with(bounds_of(border->span.from, border->span.from), border->span.to);
    Vec3 out = vec3_scale(border->outward, longest_leap(lookout->survey));
    Bounds bounds = bounds_union(edge, bounds_of(vec3_add(edge.min, out), vec3_add(edge.max, out)));
    bounds.min.y = bounds.max.y = top + 2;
    gather(lookout, bounds);
}

static bool is_walled_in(const Terrain *terrain, Vec3 floor, Vec3 direction) {
    Vec3 beyond = vec3_add_scaled(floor, direction, 2 * terrain->size.radius + 0.1f);
    return course_is_walled(terrain, (Segment){floor, beyond});
}

static bool is_fenced(const Terrain *terrain, Vec3 floor, Vec3 direction) {
    Vec3 knee = vec3_raised(floor, limits_slack(terrain->limits));
    Vec3 beyond = vec3_add_scaled(knee, direction, 2 * terrain->size.radius + 0.1f);
    return bvh_blocked(terrain->bvh, (Ray){knee, beyond, 0});
}

// Straight out, from places along it.
static void look_across(Lookout *lookout, const Border *border, float top) {
    const Terrain *terrain = &lookout->survey->terrain;
    float length = vec3_distance(border->span.from, border->span.to);
    int places = (int)ceilf(length / SPACING);
    bool gathered = false;
    int last_success = -FENCE_STRIDE;
    for (int i = 0; i < places; i++) {
        Vec3 from =
            vec3_lerp(border->span.from, border->span.to, ((float)i + 0.5f) / (float)places);
        from = vec3_add_scaled(from, border->outward, -INSET);
        if (!find_floor(lookout->survey, border->poly, &from) ||
            is_walled_in(terrain, from, border->outward))
            continue;
        if (i - last_success < FENCE_STRIDE && is_fenced(terrain, from, border->outward)) continue;
        if (!gathered) gather_beyond(lookout, border, top);
        gathered = true;
        float run = course_run(terrain, from, border->outward);
        Landings landings;
        landings.count = 0;
        list_landings(lookout, from, border->outward, run + terrain->size.radius + 0.05f,
                      &landings);
        uint32_t before = lookout->found->count;
        try_landings(lookout, from, run, &landings);
        if (lookout->found->count == before) continue;
        // After a hurdle it skips nothing, or it could miss an opening in a railing.
        last_success = i;
        i += lookout->found->items[before].hurdle == 0;
    }
}

// Whether a corner is nearer to what lies in that direction than the border on either side of it.
static bool corner_faces(Vec3 before, Vec3 after, Vec3 direction) {
    return vec3_dot(before, direction) > -LEEWAY && vec3_dot(after, direction) < LEEWAY;
}

// The point of another border that is nearest to a corner, if the two face each other there.
static bool find_opposite(const Survey *survey, const Border *own, Vec3 onward, const Border *other,
                          Vec3 *point) {
    Vec3 corner = own->span.to, offset = vec3_sub(corner, other->span.from);
    float along = vec3_dot(offset, other->along),
          length = vec3_distance(other->span.from, other->span.to);
    if (along < 0 || vec3_dot(offset, other->outward) < -LEEWAY * length) return false;
    *point = vec3_add_scaled(other->span.from, other->along, minf(along, length));
    float distance = vec3_distance(corner, *point);
    if (distance < survey->terrain.size.radius || distance > longest_leap(survey)) return false;
    Vec3 direction = vec3_scale(vec3_sub(*point, corner), 1 / distance);
    if (!corner_faces(own->along, onward, direction)) return false;
    // Two corners each find the other, and one of them will do.
    return along <= length ||
           (is_first_way(direction) &&
            corner_faces(other->along, onward_from(survey, other), vec3_scale(direction, -1)));
}

static void try_opposite(Lookout *lookout, const Border *own, PolyRef poly, Vec3 to) {
    const Survey *survey = lookout->survey;
    const Terrain *terrain = &survey->terrain;
    Vec3 direction = vec3_normalized(vec3_sub(to, own->span.to)), from = own->span.to;
    if (!find_floor(survey, own->poly, &from) || !find_floor(survey, poly, &to)) return;
    float top = maxf(from.y, to.y);
    if (!course_is_walled(terrain, (Segment){{from.x, top, from.z}, {to.x, top, to.z}}))
        try_leap(lookout, course_run(terrain, from, direction), from, to);
}

// The narrowest place between two pieces of ground is at a corner of one of them. So this finds
// stepping stones that lie between the straight lines, or off to one side.
static void look_from_corner(Lookout *lookout, const Border *own) {
    const Survey *survey = lookout->survey;
    Vec3 onward = onward_from(survey, own), floor = own->span.to;
    if (vec3_dot(onward, own->outward) > -LEAST_TURN || !find_floor(survey, own->poly, &floor) ||
        is_walled_in(&survey->terrain, floor, vec3_normalized(vec3_sub(own->along, onward))))
        return;
    float reach = longest_leap(survey);
    Bounds bounds = bounds_around(floor, (Vec3){reach, 0, reach});
    bounds.max.y += TALLEST_LEAP;
    gather(lookout, bounds);
    for (uint32_t i = 0; i < lookout->near.count; i++) {
        PolyRef poly = lookout->near.items[i];
        const Outline *outline = outline_of(survey, poly);
        for (int edge = 0; edge < outline->count; edge++) {
            if (outline->beyond[edge]) continue;
            Border other = border_of(outline, poly, edge);
            Vec3 to;
            if (find_opposite(survey, own, onward, &other, &to))
                try_opposite(lookout, own, poly, to);
        }
    }
}

void borders_survey(const Survey *survey, uint32_t poly_index, FoundLeaps *found) {
    PolyRef poly = detour_poly_at(survey->detour, poly_index);
    if (!detour_is_ground(survey->detour, poly)) return;
    const Outline *outline = &survey->outlines[poly_index];
    Lookout lookout = {.survey = survey, .found = found};
    Vec3 corners[POLY_CORNERS];
    int count = detour_poly_corners(survey->detour, poly, corners);
    for (int edge = 0; edge < count; edge++) {
        if (outline->beyond[edge]) continue;
        Border border = border_of(outline, poly, edge);
        look_across(&lookout, &border, maxf(corners[edge].y, corners[(edge + 1) % count].y));
        look_from_corner(&lookout, &border);
    }
    array_free(NULL, &lookout.near);
}
