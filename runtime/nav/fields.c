#include "nav/fields.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { FIELD_COUNT = 16, MOST_PORTALS = 64 };

// Polygons go by their numbers here.
typedef struct {
    uint32_t from;
    Vec3 middle;
} Entrance;

// A polygon that could be left for `next`, by a portal with this middle.
typedef struct {
    float cost;
    uint32_t poly, next;
    Vec3 middle;
} Lead;

typedef struct {
    PolyRef goal;
    uint64_t used;
    uint32_t *onward;  // by polygon: 1 more than the next one's number, or 0 until it is settled
    ARRAY(Lead) leads; // a heap, cheapest first
} Field;

struct FlowFields {
    const Detour *detour;
    uint32_t poly_count, *first_entrance;
    Entrance *entrances;
    float *costs;
    Field fields[FIELD_COUNT];
    uint64_t searches;
};

// Links may go one way only, so the ways in are not just the ways out.
static void list_entrances(FlowFields *fields, bool counting) {
    for (uint32_t from = 0; from < fields->poly_count; from++) {
        Portal portals[MOST_PORTALS];
        int count = detour_portals(fields->detour, detour_poly_at(fields->detour, from), portals,
                                   MOST_PORTALS);
        for (int i = 0; i < count; i++) {
            uint32_t to = detour_poly_index(fields->detour, portals[i].to);
            uint32_t at = fields->first_entrance[to + 1 + counting]++;
            Vec3 middle = vec3_lerp(portals[i].span.from, portals[i].span.to, 0.5f);
            if (!counting) fields->entrances[at] = (Entrance){from, middle};
        }
    }
}

FlowFields *fields_create(const Detour *detour) {
    FlowFields *fields = heap_alloc(1, sizeof *fields);
    uint32_t count = fields->poly_count = detour_poly_count(detour);
    fields->detour = detour;
    fields->first_entrance = heap_alloc(count + 2, sizeof(uint32_t));
    fields->costs = heap_alloc(count + 1, sizeof(float));
    list_entrances(fields, true);
    for (uint32_t i = 0; i < count; i++) {
        fields->first_entrance[i + 2] += fields->first_entrance[i + 1];
        fields->costs[i] = detour_cost(detour, detour_poly_at(detour, i));
    }
    fields->entrances = heap_alloc(fields->first_entrance[count + 1] + 1, sizeof(Entrance));
    list_entrances(fields, false);
    return fields;
}

void fields_free(FlowFields *fields) {
    if (!fields) return;
    for (Field *field = fields->fields; field < fields->fields + FIELD_COUNT; field++) {
        free(field->onward);
        array_free(NULL, &field->leads);
    }
    free(fields->first_entrance);
    free(fields->entrances);
    free(fields->costs);
    free(fields);
}

void fields_reset(FlowFields *fields) {
    for (Field *field = fields->fields; field < fields->fields + FIELD_COUNT; field++)
        field->goal = 0;
}

static void add_lead(Field *field, Lead lead) {
    uint32_t at = field->leads.count;
    array_resize(NULL, &field->leads, at + 1);
    Lead *leads = field->leads.items;
    for (; at > 0 && lead.cost < leads[(at - 1) / 2].cost; at = (at - 1) / 2)
        leads[at] = leads[(at - 1) / 2];
    leads[at] = lead;
}

static Lead take_lead(Field *field) {
    Lead *leads = field->leads.items, first = leads[0], last = leads[--field->leads.count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < field->leads.count; at = child, child = 2 * at + 1) {
        child += child + 1 < field->leads.count && leads[child + 1].cost < leads[child].cost;
        if (last.cost <= leads[child].cost) break;
        leads[at] = leads[child];
    }
    leads[at] = last;
    return first;
}

static void start_field(const FlowFields *fields, Field *field, PolyRef goal) {
    if (!field->onward) field->onward = heap_alloc(fields->poly_count, sizeof *field->onward);
    memset(field->onward, 0, fields->poly_count * sizeof *field->onward);
    field->goal = goal;
    field->leads.count = 0;
    Vec3 corners[POLY_CORNERS], middle = {0};
    for (int count = detour_poly_corners(fields->detour, goal, corners), i = 0; i < count; i++)
        middle = vec3_add_scaled(middle, corners[i], 1 / (float)count);
    uint32_t number = detour_poly_index(fields->detour, goal);
    add_lead(field, (Lead){0, number, number, middle});
}

// A new one takes the place of the one that has gone unused longest.
static Field *field_for(FlowFields *fields, PolyRef goal) {
    Field *field = fields->fields;
    for (Field *other = field + 1; field->goal != goal && other < fields->fields + FIELD_COUNT;
         other++) {
        if (other->goal == goal || other->used < field->used) field = other;
    }
    if (field->goal != goal) start_field(fields, field, goal);
    field->used = ++fields->searches;
    return field;
}

static void settle(const FlowFields *fields, Field *field, Lead lead) {
    field->onward[lead.poly] = lead.next + 1;
    for (uint32_t i = fields->first_entrance[lead.poly]; i < fields->first_entrance[lead.poly + 1];
         i++) {
        const Entrance *way = &fields->entrances[i];
        if (field->onward[way->from] ||
            detour_is_shut(fields->detour, detour_poly_at(fields->detour, way->from)))
            continue;
        float cost = lead.cost + vec3_distance(way->middle, lead.middle) * fields->costs[lead.poly];
        add_lead(field, (Lead){cost, way->from, lead.poly, way->middle});
    }
}

bool fields_search(FlowFields *fields, PolyRef from, PolyRef to, IndexArray *corridor,
                   uint64_t *work) {
    Field *field = field_for(fields, to);
    uint32_t at = detour_poly_index(fields->detour, from);
    while (!field->onward[at]) {
        if (field->leads.count == 0) return false;
        Lead lead = take_lead(field);
        if (field->onward[lead.poly]) continue;
        settle(fields, field, lead);
        ++*work;
    }
    for (corridor->count = 0;; at = field->onward[at] - 1) {
        array_push(NULL, corridor, detour_poly_at(fields->detour, at));
        if (field->onward[at] - 1 == at) return true;
    }
}
