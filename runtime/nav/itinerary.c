#include "nav/itinerary.h"

#include "base/heap.h"
#include "nav/frontier.h"

#include <stdlib.h>

enum { MOST_PORTALS = 64, WALKED = 0 };

// The best way into a polygon so far.
typedef struct {
    uint64_t search; // the rest is stale unless this is the current one
    Vec3 position;
    float cost, score;
    uint32_t parent, link;
    bool done;
} Visit;

struct Itinerary {
    ARRAY(Visit) visits; // by polygon
    Frontier frontier;
    IndexArray links;
    uint64_t search;
    const LeapTable *table;
    const Detour *detour;
    Vec3 goal;
};

Itinerary *itinerary_create(void) {
    return heap_alloc(1, sizeof(Itinerary));
}

void itinerary_free(Itinerary *itinerary) {
    if (!itinerary) return;
    array_free(NULL, &itinerary->visits);
    array_free(NULL, &itinerary->frontier);
    array_free(NULL, &itinerary->links);
    free(itinerary);
}

static void offer(Itinerary *it, NavPoint entry, float cost, uint32_t parent, uint32_t link) {
    uint32_t index = detour_poly_index(it->detour, entry.poly);
    Visit *visit = &it->visits.items[index];
    float score = cost + vec3_distance(entry.position, it->goal);
    if (visit->search == it->search && (visit->done || score >= visit->score)) return;
    *visit = (Visit){it->search, entry.position, cost, score, parent, link, false};
    frontier_push(&it->frontier, (Candidate){score, index});
}

// Where the shortest line from `from` to `goal` that touches the span does so, seen from above.
static Vec3 best_crossing(Segment span, Vec3 from, Vec3 goal) {
    Vec3 along = vec3_flat(vec3_sub(span.to, span.from));
    Vec3 near = vec3_sub(from, span.from), far = vec3_sub(goal, span.from);
    float before = fabsf(vec3_cross(along, near).y), after = fabsf(vec3_cross(along, far).y),
          squared = vec3_dot(along, along);
    if (squared == 0) return span.from;
    Vec3 point = before > 0 ? vec3_lerp(near, far, before / (before + after)) : near;
    return vec3_lerp(span.from, span.to, clampf(vec3_dot(point, along) / squared, 0, 1));
}

static void expand(Itinerary *it, uint32_t index) {
    const Visit here = it->visits.items[index];
    const LeapTable *table = it->table;
    PolyRef poly = detour_poly_at(it->detour, index);
    float rate = detour_cost(it->detour, poly);
    Portal portals[MOST_PORTALS];
    for (int i = 0, count = detour_portals(it->detour, poly, portals, MOST_PORTALS); i < count;
         i++) {
        Vec3 entry = best_crossing(portals[i].span, here.position, it->goal);
        offer(it, (NavPoint){portals[i].to, entry},
              here.cost + rate * vec3_distance(here.position, entry), index, WALKED);
    }
    for (uint32_t i = table->first.items[index]; i < table->first.items[index + 1]; i++) {
        const NavLeap *leap = &table->leaps.items[i];
        if (!leap->open || !leap_limits_allow(table->limits, leap->needs)) continue;
        float cost = here.cost + rate * vec3_distance(here.position, leap->from.position) +
                     leap_cost(leap->from.position, leap->to.position);
        offer(it, leap->to, cost, index, FOUND_LEAP | i);
    }
}

const IndexArray *itinerary_plan(Itinerary *it, const LeapTable *table, const Detour *detour,
                                 NavPoint from, NavPoint to, uint64_t *work) {
    while (it->visits.count < detour_poly_count(detour)) array_push(NULL, &it->visits, (Visit){0});
    it->search++;
    it->table = table;
    it->detour = detour;
    it->goal = to.position;
    it->frontier.count = it->links.count = 0;
    uint32_t start = detour_poly_index(detour, from.poly), end = detour_poly_index(detour, to.poly);
    Visit *visits = it->visits.items;
    offer(it, from, 0, start, WALKED);
    for (uint32_t next = start; next != end;) {
        if (it->frontier.count == 0) return &it->links;
        next = frontier_pop(&it->frontier);
        if (visits[next].done) continue;
        visits[next].done = true;
        expand(it, next);
        ++*work;
    }
    for (uint32_t at = end; at != start; at = visits[at].parent) {
        if (visits[at].link != WALKED) array_push(NULL, &it->links, visits[at].link);
    }
    return &it->links;
}
