#include "nav/funnel.h"

#include "base/heap.h"
#include "math/lanes.h"

#include <stdlib.h>

enum { MOST_PORTALS = 64, LEFT = 0, RIGHT = 1 };
#define WELL_INSIDE 0.02f
// Detour's own measures of nearness.
#define SAME_POINT (1 / 16384.0f)
#define ON_PORTAL 0.001f

// Positions in the table.
typedef struct {
    uint32_t first, end;
} Exits;

typedef struct {
    Vec3 sides[2];
    Exits onward; // of the polygon that it leads to
} Opening;

struct FunnelTable {
    const Detour *detour;
    const Outline *outlines;
    Exits *exits;            // by polygon
    IndexArray destinations; // where each opening leads, and room to read past the last
    ARRAY(Opening) openings;
};

FunnelTable *funnel_create(const Detour *detour, const Outline *outlines) {
    uint32_t count = detour_poly_count(detour);
    FunnelTable *funnel =
        heap_copy(&(FunnelTable){.detour = detour, .outlines = outlines}, sizeof *funnel);
    funnel->exits = heap_alloc(count, sizeof *funnel->exits);
    for (uint32_t i = 0; i < count; i++) {
        Portal portals[MOST_PORTALS];
        int found = detour_seams(detour, detour_poly_at(detour, i), portals, MOST_PORTALS);
        funnel->exits[i] = (Exits){funnel->openings.count, funnel->openings.count + found};
        for (const Portal *portal = portals; portal < portals + found; portal++) {
            array_push(NULL, &funnel->destinations, portal->to);
            array_push(NULL, &funnel->openings,
                       (Opening){.sides = {portal->span.from, portal->span.to}});
        }
    }
    for (uint32_t i = 0; i < funnel->openings.count; i++) {
        uint32_t beyond = detour_poly_index(detour, funnel->destinations.items[i]);
        funnel->openings.items[i].onward = funnel->exits[beyond];
    }
    for (int i = 0; i < 2 * LANES; i++) array_push(NULL, &funnel->destinations, 0);
    return funnel;
}

void funnel_free(FunnelTable *funnel) {
    if (!funnel) return;
    free(funnel->exits);
    array_free(NULL, &funnel->destinations);
    array_free(NULL, &funnel->openings);
    free(funnel);
}

static unsigned matches(const PolyRef *polys, PolyRef wanted) {
    return lanes_bits((LaneMask)lanes_load(polys) == (int32_t)wanted);
}

// NULL if there is none. Which exit it is cannot be guessed, so they are compared all at once.
static const Opening *find_opening(const FunnelTable *funnel, Exits exits, PolyRef to) {
    for (uint32_t at = exits.first; at < exits.end; at += 2 * LANES) {
        const PolyRef *polys = funnel->destinations.items + at;
        unsigned found = matches(polys, to) | matches(polys + LANES, to) << LANES;
        if (!found) continue;
        at += __builtin_ctz(found);
        return at < exits.end ? &funnel->openings.items[at] : NULL;
    }
    return NULL;
}

static Vec3 keep_within(const FunnelTable *funnel, PolyRef poly, Vec3 point) {
    const Outline *outline = &funnel->outlines[detour_poly_index(funnel->detour, poly)];
    if (outline_inset(outline, point).depth > WELL_INSIDE) return point;
    return detour_clamp(funnel->detour, poly, point);
}

static bool coincide(const Vec3 *a, const Vec3 *b) {
    Vec3 apart = vec3_sub(*b, *a);
    return vec3_dot(apart, apart) < SAME_POINT * SAME_POINT;
}

static bool is_on_portal(const Vec3 *point, const Opening *opening) {
    Vec3 left = opening->sides[LEFT], along = vec3_flat(vec3_sub(opening->sides[RIGHT], left));
    float length = vec3_dot(along, along), share = vec3_dot(along, vec3_sub(*point, left));
    share = clampf(length > 0 ? share / length : share, 0, 1);
    Vec3 off = vec3_flat(vec3_sub(vec3_add_scaled(left, along, share), *point));
    return vec3_dot(off, off) < ON_PORTAL * ON_PORTAL;
}

// Positive if `point` is to the right of the line from `apex` through `post`.
static float rightness(const Vec3 *apex, const Vec3 *post, const Vec3 *point) {
    return (point->x - apex->x) * (post->z - apex->z) - (post->x - apex->x) * (point->z - apex->z);
}

// One end of an opening, or where the line starts or ends.
typedef struct {
    const Vec3 *point;
    const Exits *exits; // of the polygon after it
    uint32_t next;      // the place in the corridor of the polygon after that one
} Post;

// What can be seen from the apex through all the openings so far.
typedef struct {
    const Vec3 *apex;
    Post posts[2];
} View;

// Fails if the new post is past the other side, which the line must then turn round.
static inline bool narrow(View *view, int side, Post post) {
    float inwards = side == LEFT ? 1 : -1;
    const Vec3 *own = view->posts[side].point, *other = view->posts[!side].point;
    if (inwards * rightness(view->apex, own, post.point) < 0) return true;
    if (inwards * rightness(view->apex, other, post.point) >= 0 && !coincide(view->apex, own))
        return false;
    view->posts[side] = post;
    return true;
}

// Moves `turn` on to the next one, or to the end. Fails if the corridor is not all in the table.
static bool find_turn(const FunnelTable *funnel, const IndexArray *corridor, const Vec3 *end,
                      Post *turn) {
    View view = {turn->point, {*turn, *turn}};
    for (Post last = *turn; last.next <= corridor->count;) {
        Post left = {end, NULL, last.next + 1}, right = left;
        if (last.next < corridor->count) {
            const Opening *opening = find_opening(funnel, *last.exits, corridor->items[last.next]);
            if (!opening) return false;
            left = (Post){&opening->sides[LEFT], &opening->onward, last.next + 1};
            right = (Post){&opening->sides[RIGHT], &opening->onward, last.next + 1};
            if (last.next == 1 && is_on_portal(view.apex, opening)) {
                last = left;
                continue;
            }
        }
        if (!narrow(&view, RIGHT, right)) return *turn = view.posts[LEFT], true;
        if (!narrow(&view, LEFT, left)) return *turn = view.posts[RIGHT], true;
        last = left;
    }
    *turn = (Post){end, NULL, corridor->count + 1};
    return true;
}

int funnel_corners(const FunnelTable *funnel, Segment ends, const IndexArray *corridor,
                   Vec3 *corners, int most) {
    if (corridor->count == 0) return 0;
    PolyRef first = corridor->items[0];
    Vec3 start = corners[0] = keep_within(funnel, first, ends.from);
    Vec3 end = keep_within(funnel, corridor->items[corridor->count - 1], ends.to);
    Post turn = {&start, &funnel->exits[detour_poly_index(funnel->detour, first)], 1};
    int count = 1;
    while (count < most && turn.exits) {
        if (!find_turn(funnel, corridor, &end, &turn))
            return detour_corners(funnel->detour, ends, corridor->items, (int)corridor->count,
                                  corners, NULL, most);
        if (!coincide(&corners[count - 1], turn.point)) corners[count++] = *turn.point;
    }
    return count;
}
