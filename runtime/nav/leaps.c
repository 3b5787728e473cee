#include "nav/leaps.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

// So that a limit of just a ledge's height, or a gap's width, is enough.
#define TOLERANCE 0.02f
#define ROUNDING 0.005f
#define HURDLE_TOLERANCE 0.04f
// Cutting a door into a tile may move its edges by this much.
#define END_REACH 0.3f

LeapTable *leaps_create(FoundLeaps found, float climb) {
    LeapTable *table = heap_alloc(1, sizeof *table);
    table->found = found;
    table->climb = climb;
    return table;
}

void leaps_free(LeapTable *table) {
    if (!table) return;
    array_free(NULL, &table->found);
    array_free(NULL, &table->leaps);
    array_free(NULL, &table->first);
    array_free(NULL, &table->between);
    array_free(NULL, &table->first_between);
    array_free(NULL, &table->queue);
    free(table);
}

static bool is_step(float rise, float climb) {
    return rise < climb + ROUNDING;
}

static LeapLimits needs_of(const FoundLeap *found, float rise, float climb) {
    float up = maxf(rise, 0) + maxf(found->hurdle - HURDLE_TOLERANCE, 0);
    return (LeapLimits){is_step(up, climb) ? 0 : up - TOLERANCE,
                        found->gap > 0 ? maxf(found->gap - TOLERANCE, TOLERANCE) : 0,
                        is_step(-rise, climb) ? 0 : -rise - TOLERANCE};
}

// Turns counts, kept two places on, into the places at which to put things, kept one place on.
static void sum_up(IndexArray *first) {
    for (uint32_t i = 2; i < first->count; i++) first->items[i] += first->items[i - 1];
}

static void clear_counts(IndexArray *first, uint32_t count) {
    array_resize(NULL, first, count + 2);
    memset(first->items, 0, first->count * sizeof *first->items);
}

// Its height stays that of the floor.
static NavPoint find_end(const Detour *detour, Vec3 end) {
    NavPoint point = detour_locate_any(detour, end, END_REACH);
    point.position.y = end.y;
    return point;
}

void leaps_attach(LeapTable *table, const Detour *detour) {
    ARRAY(NavLeap) unsorted = {0};
    clear_counts(&table->first, detour_poly_count(detour));
    for (uint32_t i = 0; i < table->found.count; i++) {
        const FoundLeap *found = &table->found.items[i];
        NavPoint from = find_end(detour, found->from), to = find_end(detour, found->to);
        if (!from.poly || !to.poly) continue;
        float rise = found->to.y - found->from.y;
        array_push(
            NULL, &unsorted,
            (NavLeap){from, to, needs_of(found, rise, table->climb), found->hurdle, true, false});
        array_push(
            NULL, &unsorted,
            (NavLeap){to, from, needs_of(found, -rise, table->climb), found->hurdle, true, false});
        table->first.items[detour_poly_index(detour, from.poly) + 2]++;
        table->first.items[detour_poly_index(detour, to.poly) + 2]++;
    }
    sum_up(&table->first);
    array_resize(NULL, &table->leaps, unsorted.count);
    for (uint32_t i = 0; i < unsorted.count; i++) {
        uint32_t poly = detour_poly_index(detour, unsorted.items[i].from.poly);
        table->leaps.items[table->first.items[poly + 1]++] = unsorted.items[i];
    }
    array_free(NULL, &unsorted);
}

// Leaps along one edge are much alike, so one that adds nothing to the one before is left out.
static void list_between(LeapTable *table, const Detour *detour, const IndexArray *islands,
                         bool counting) {
    uint32_t last_from = 0;
    IslandLeap last = {0};
    for (uint32_t i = 0; i < table->leaps.count; i++) {
        const NavLeap *leap = &table->leaps.items[i];
        uint32_t from = islands->items[detour_poly_index(detour, leap->from.poly)],
                 to = islands->items[detour_poly_index(detour, leap->to.poly)];
        if (!leap->open || from == to ||
            (from == last_from && to == last.to && leap_limits_allow(leap->needs, last.needs)))
            continue;
        last_from = from;
        last = (IslandLeap){to, leap->needs};
        uint32_t at = table->first_between.items[from + 1 + counting]++;
        if (!counting) table->between.items[at] = last;
    }
}

void leaps_judge(LeapTable *table, Bounds region, LinkJudge *judge, const void *context) {
    region.min.y = -INFINITY;
    region.max.y = INFINITY;
    for (uint32_t i = 0; i < table->leaps.count; i++) {
        NavLeap *leap = &table->leaps.items[i];
        Vec3 from = leap->from.position;
        if (bounds_overlap(bounds_with(bounds_of(from, from), leap->to.position), region))
            leap->clear = judge(context, &(Crossing){FOUND_LEAP | i, leap->from, leap->to, false});
    }
}

void leaps_open(LeapTable *table, const Detour *detour, const IndexArray *islands) {
    for (NavLeap *leap = table->leaps.items; leap < table->leaps.items + table->leaps.count;
         leap++) {
        leap->open = leap->clear && detour_is_open(detour, leap->from.poly) &&
                     detour_is_open(detour, leap->to.poly);
    }
    uint32_t last_island = 0;
    for (uint32_t i = 0; i < islands->count; i++)
        last_island = islands->items[i] > last_island ? islands->items[i] : last_island;
    clear_counts(&table->first_between, last_island + 1);
    list_between(table, detour, islands, true);
    sum_up(&table->first_between);
    array_resize(NULL, &table->between, table->first_between.items[last_island + 2]);
    list_between(table, detour, islands, false);
}

void leaps_spread(LeapTable *table, bool *reached) {
    IndexArray *queue = &table->queue;
    const uint32_t *first = table->first_between.items;
    queue->count = 0;
    for (uint32_t island = 1; island + 2 < table->first_between.count; island++) {
        if (reached[island]) array_push(NULL, queue, island);
    }
    for (uint32_t head = 0; head < queue->count; head++) {
        uint32_t island = queue->items[head];
        for (uint32_t i = first[island]; i < first[island + 1]; i++) {
            const IslandLeap *leap = &table->between.items[i];
            if (reached[leap->to] || !leap_limits_allow(table->limits, leap->needs)) continue;
            reached[leap->to] = true;
            array_push(NULL, queue, leap->to);
        }
    }
}
