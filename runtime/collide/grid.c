#include "collide/grid.h"

#include "math/lanes.h"

#include <stdlib.h>

// An item is listed in every cell that it overlaps, and in any that it has since been nudged out
// of. One that is wider than WIDEST cells is in one list that every query reads.
#define CELL 2.0f
enum { WIDEST = 8, FIRST_BUCKETS = 256, NO_ENTRY = 0 };

typedef struct {
    int32_t x0, z0, x1, z1;
} Cells;

typedef struct {
    Shape shape;
    Bounds bounds;
    Cells cells;
    uint32_t first_entry;
    bool present;
} Item;

typedef struct {
    uint32_t item, next, previous; // in its bucket
    uint32_t sibling;              // the same item's next
    int32_t x, z;
} Entry;

struct Grid {
    Arena *arena;
    ARRAY(Item) items;
    uint32_t present;
    IndexArray wide;
    IndexArray buckets; // the first entry of each chain; a power of two of them
    ARRAY(Entry) entries;
    uint32_t free_entries;
};

static inline Cells cells_of(Bounds b) {
    Lanes scaled = (Lanes){b.min.x, b.min.z, b.max.x, b.max.z} / CELL;
    scaled = lanes_min(lanes_max(scaled, lanes_all(-1e8f)), lanes_all(1e8f));
    LaneMask cells = __builtin_convertvector(scaled, LaneMask);
    cells += scaled < __builtin_convertvector(cells, Lanes); // -1 where it was rounded up
    return (Cells){cells[0], cells[1], cells[2], cells[3]};
}

static bool is_wide(Cells c) {
    return c.x1 - c.x0 >= WIDEST || c.z1 - c.z0 >= WIDEST;
}

static uint32_t *bucket_of(const Grid *grid, int32_t x, int32_t z) {
    uint32_t hash = (uint32_t)x + (uint32_t)z * 0x9e3779b1U;
    return &grid->buckets.items[hash & (grid->buckets.count - 1)];
}

static void link_item(Grid *grid, uint32_t item) {
    uint32_t *first = &grid->items.items[item].first_entry;
    *first = NO_ENTRY;
    Cells c = grid->items.items[item].cells;
    if (is_wide(c)) {
        array_push(grid->arena, &grid->wide, item);
        return;
    }
    for (int32_t z = c.z0; z <= c.z1; z++) {
        for (int32_t x = c.x0; x <= c.x1; x++) {
            uint32_t entry = grid->free_entries, *bucket = bucket_of(grid, x, z);
            if (entry != NO_ENTRY) {
                grid->free_entries = grid->entries.items[entry].next;
            } else {
                entry = grid->entries.count;
                array_resize(grid->arena, &grid->entries, entry + 1);
            }
            grid->entries.items[entry] = (Entry){item, *bucket, NO_ENTRY, *first, x, z};
            grid->entries.items[*bucket].previous = entry;
            *bucket = *first = entry;
        }
    }
}

static void unlink_item(Grid *grid, uint32_t item) {
    Cells c = grid->items.items[item].cells;
    if (is_wide(c)) {
        uint32_t at = 0;
        while (grid->wide.items[at] != item) at++;
        grid->wide.items[at] = grid->wide.items[--grid->wide.count];
        return;
    }
    Entry *entries = grid->entries.items;
    for (uint32_t at = grid->items.items[item].first_entry; at != NO_ENTRY;
         at = entries[at].sibling) {
        Entry *entry = &entries[at];
        *(entry->previous ? &entries[entry->previous].next : bucket_of(grid, entry->x, entry->z)) =
            entry->next;
        entries[entry->next].previous = entry->previous;
        entry->next = grid->free_entries;
        grid->free_entries = at;
    }
}

static void rehash(Grid *grid, uint32_t bucket_count) {
    array_resize(grid->arena, &grid->buckets, bucket_count);
    for (uint32_t i = 0; i < bucket_count; i++) grid->buckets.items[i] = NO_ENTRY;
    array_resize(grid->arena, &grid->entries, NO_ENTRY + 1);
    grid->free_entries = NO_ENTRY;
    grid->wide.count = 0;
    for (uint32_t item = 0; item < grid->items.count; item++) {
        if (grid->items.items[item].present) link_item(grid, item);
    }
}

Grid *grid_create(Arena *arena) {
    Grid *grid = arena_alloc(arena, sizeof *grid);
    grid->arena = arena;
    rehash(grid, FIRST_BUCKETS);
    return grid;
}

void grid_remove(Grid *grid, uint32_t item) {
    if (item >= grid->items.count || !grid->items.items[item].present) return;
    unlink_item(grid, item);
    grid->items.items[item].present = false;
    grid->present--;
}

bool grid_nudge(Grid *grid, uint32_t item, const Shape *shape) {
    Item *placed = &grid->items.items[item];
    bool upright = shape->kind == SHAPE_CAPSULE && shape->rotation.x == 0 && shape->rotation.z == 0;
    Bounds bounds = bounds_around(shape->center, upright ? shape->half : shape_extent(shape));
    placed->shape = *shape;
    placed->bounds = bounds;
    Cells old = placed->cells, c = cells_of(bounds);
    return ((c.x0 - old.x0) | (old.x1 - c.x1) | (c.z0 - old.z0) | (old.z1 - c.z1)) >= 0;
}

void grid_place(Grid *grid, uint32_t item, const Shape *shape) {
    while (grid->items.count <= item) array_push(grid->arena, &grid->items, (Item){0});
    Item *placed = &grid->items.items[item];
    grid_nudge(grid, item, shape);
    Cells cells = cells_of(placed->bounds);
    if (placed->present && memcmp(&cells, &placed->cells, sizeof cells) == 0) return;
    grid_remove(grid, item);
    placed->cells = cells;
    placed->present = true;
    link_item(grid, item);
    if (++grid->present * 2 > grid->buckets.count) rehash(grid, grid->buckets.count * 4);
}

bool grid_is_empty(const Grid *grid) {
    return grid->present == 0;
}

const Shape *grid_shape(const Grid *grid, uint32_t item) {
    return &grid->items.items[item].shape;
}

typedef void Visit(const Grid *grid, uint32_t item, void *state);

static void visit_all(const Grid *grid, Visit *visit, void *state) {
    for (uint32_t item = 0; item < grid->items.count; item++) {
        if (grid->items.items[item].present) visit(grid, item, state);
    }
}

static void visit_wide(const Grid *grid, Visit *visit, void *state) {
    for (uint32_t i = 0; i < grid->wide.count; i++) visit(grid, grid->wide.items[i], state);
}

// Visits each item once: in the first of its cells that the range covers.
static void visit_cells(const Grid *grid, Cells range, Visit *visit, void *state) {
    for (int32_t z = range.z0; z <= range.z1; z++) {
        for (int32_t x = range.x0; x <= range.x1; x++) {
            for (uint32_t at = *bucket_of(grid, x, z); at != NO_ENTRY;
                 at = grid->entries.items[at].next) {
                const Entry *entry = &grid->entries.items[at];
                if (entry->x != x || entry->z != z) continue;
                Cells own = grid->items.items[entry->item].cells;
                if ((x == own.x0 || x == range.x0) && (z == own.z0 || z == range.z0))
                    visit(grid, entry->item, state);
            }
        }
    }
}

typedef struct {
    Bounds bounds;
    IndexArray *found;
    uint32_t looked_at;
} Overlap;

static void test_overlap(const Grid *grid, uint32_t item, void *state) {
    Overlap *overlap = state;
    overlap->looked_at++;
    if (bounds_overlap(grid->items.items[item].bounds, overlap->bounds))
        array_push(NULL, overlap->found, item);
}

uint32_t grid_overlap(const Grid *grid, Bounds bounds, IndexArray *found) {
    Overlap overlap = {bounds, found, 0};
    Cells c = cells_of(bounds);
    found->count = 0;
    if ((int64_t)(c.x1 - c.x0 + 1) * (c.z1 - c.z0 + 1) > grid->items.count) {
        visit_all(grid, test_overlap, &overlap);
    } else {
        visit_wide(grid, test_overlap, &overlap);
        visit_cells(grid, c, test_overlap, &overlap);
    }
    return overlap.looked_at;
}

typedef struct {
    Cast cast;
    GridFilter *filter;
    const void *context;
    uint32_t item;      // UINT32_MAX until one is hit
    GridHitArray *hits; // if given, the search goes past each hit
} Search;

static void test_ray(const Grid *grid, uint32_t item, void *state) {
    Search *search = state;
    const Item *candidate = &grid->items.items[item];
    Cast cast = search->cast;
    float reach = vec3_distance(candidate->bounds.max, candidate->shape.center) + cast.radius;
    Vec3 off_line = vec3_cross(vec3_sub(candidate->shape.center, cast.origin), cast.direction);
    if (vec3_dot(off_line, off_line) > reach * reach) return;
    if (search->filter && !search->filter(search->context, item)) return;
    if (!cast_shape(&cast, &candidate->shape)) return;
    if (search->hits) {
        array_push(NULL, search->hits, (GridHit){item, cast.reach});
    } else if (cast.reach != search->cast.reach || item <= search->item) {
        search->cast = cast;
        search->item = item;
    }
}

// An item that spans several cells may be tested more than once.
static void search_along(const Grid *grid, Search *search) {
    const Cast *cast = &search->cast;
    if (cast->reach == 0) return;
    float width = 2 + 2 * cast->radius / CELL;
    if ((cast->reach / CELL + 1) * width * width > (float)grid->items.count) {
        visit_all(grid, test_ray, search);
        return;
    }
    // A cell's length at a time, until the nearest hit is behind us.
    visit_wide(grid, test_ray, search);
    for (int step = 0; (float)step * CELL <= cast->reach; step++) {
        Vec3 from = vec3_add_scaled(cast->origin, cast->direction, (float)step * CELL);
        Vec3 to = vec3_add_scaled(cast->origin, cast->direction,
                                  minf((float)(step + 1) * CELL, cast->reach));
        Bounds swept = bounds_grown(bounds_with(bounds_of(from, from), to), cast->radius);
        visit_cells(grid, cells_of(swept), test_ray, search);
    }
}

bool grid_first_hit(const Grid *grid, Ray ray, GridFilter *filter, const void *context, RayHit *hit,
                    uint32_t *item) {
    if (grid->present == 0) return false;
    Search search = {cast_begin(ray), filter, context, UINT32_MAX, NULL};
    search_along(grid, &search);
    if (search.item == UINT32_MAX) return false;
    *hit = cast_hit(&search.cast);
    *item = search.item;
    return true;
}

static int by_distance(const void *left, const void *right) {
    const GridHit *a = left, *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

void grid_all_hits(const Grid *grid, Ray ray, GridFilter *filter, const void *context,
                   GridHitArray *hits) {
    hits->count = 0;
    search_along(grid, &(Search){cast_begin(ray), filter, context, UINT32_MAX, hits});
    if (hits->count < 2) return;
    qsort(hits->items, hits->count, sizeof *hits->items, by_distance);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < hits->count; i++) {
        if (hits->items[i].item != hits->items[kept - 1].item) hits->items[kept++] = hits->items[i];
    }
    hits->count = kept;
}
