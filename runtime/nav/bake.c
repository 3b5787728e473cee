#include "nav/bake.h"

#include "base/hash.h"
#include "base/heap.h"
#include "base/log.h"
#include "base/progress.h"
#include "files/host/cache.h"
#include "system/thread_pool.h"

#include <stdlib.h>

// Raise it whenever the same settings would bake to different tiles.
enum { BAKE_VERSION = 4 };
enum { TILE_CELLS = 96, TILES_WORTH_CACHING = 16 };

// In cells filled, which take from 50 to 500 ns each.
#define MOST_WORK 2.5e8f
// In metres. Coarser cells than this close doorways and lose steps.
#define COARSE_CELL 1.0f

struct Bake {
    BakeSettings settings;
    int columns, rows, threads;
    uint32_t count;
    atomic_uint ahead; // the first so many tiles were baked ahead
    NavTile *tiles;
    NavTile *plain;        // as they were without doors; one that has had none is also in `tiles`
    uint64_t *door_hashes; // by tile: of the outlines that are cut into it, or 0 for none
    uint64_t revision;
};

typedef ARRAY(Door) DoorArray;

// What lies in a tile or its border.
typedef struct {
    bool wanted;
    IndexArray triangles, solids;
    DoorArray doors;
} Contents;

// One round of baking.
typedef struct {
    Bake *bake;
    const Geometry *geometry;
    IndexArray wanted;
    Contents *contents; // by tile
} Round;

static float rung_above(float value, const float *ladder, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (value <= ladder[i] + 1e-4f) return ladder[i];
    }
    return ceilf(value);
}

static const float RADII[] = {0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.8f, 1, 1.25f, 1.5f, 2};
static const float HEIGHTS[] = {0.6f, 1, 1.4f, 1.8f, 2, 2.4f, 2.8f, 3.4f, 4};
_Static_assert(COUNT_OF(RADII) * COUNT_OF(HEIGHTS) == SIZE_CLASSES, "every pair is a class");

NavSize bake_size_class(NavSize size) {
    return (NavSize){rung_above(size.radius, RADII, COUNT_OF(RADII)),
                     rung_above(size.height, HEIGHTS, COUNT_OF(HEIGHTS))};
}

NavSize bake_nth_class(uint32_t index) {
    return (NavSize){RADII[index / COUNT_OF(HEIGHTS)], HEIGHTS[index % COUNT_OF(HEIGHTS)]};
}

// A whole number of cells makes the radius, so gaps close at the width that they should. Larger
// levels get coarser cells, which bounds the time of a bake.
static float cell_for(float radius, float area) {
    float wanted = clampf(sqrtf(area / 5e5f), 0.1f, 0.2f);
    wanted = maxf(wanted, radius / 30); // Recast cannot clear a margin of many more cells
    return maxf(radius / ceilf(radius / wanted - 0.01f), sqrtf(area / 16e6f));
}

// A whole number of cells makes the climb, so a step of just that height can be taken.
static float cell_height_for(float climb, float level_height) {
    float finest = level_height / 8000; // Recast counts heights in 13 bits
    return maxf(climb / ceilf(climb / 0.05f - 0.01f), finest);
}

static BakeSettings settings_for(const Geometry *geometry, NavSize size, NavLimits limits) {
    Bounds bounds = geometry->triangles.count ? geometry->bounds : (Bounds){0};
    // Levels are drawn on round numbers. An odd origin keeps their faces off the cells' own
    // boundaries, where rounding would decide the side.
    bounds.min = vec3_sub(bounds.min, (Vec3){0.0137f, 0.0437f, 0.0137f});
    bounds.max.y += size.height;
    Vec3 extent = vec3_sub(bounds.max, bounds.min);
    float cell = cell_for(size.radius, extent.x * extent.z);
    return (BakeSettings){
        .radius = size.radius,
        .height = size.height,
        .climb = limits.climb,
        .slope = limits.slope + 0.5f,
        .seam = minf(size.height / 5, 0.4f),
        .cell = cell,
        .cell_height = cell_height_for(limits.climb, extent.y),
        .tile_cells = TILE_CELLS,
        .border_cells = (int)ceilf(size.radius / cell) + 3,
        .bounds = bounds,
    };
}

static int tile_at(const Bake *bake, float offset, int tiles) {
    return (int)clampf(offset / (bake->settings.cell * TILE_CELLS), 0, (float)tiles - 1);
}

typedef struct {
    int low_x, low_z, high_x, high_z;
} Tiles;

// Those whose cells, border included, a box overlaps.
static Tiles tiles_under(const Bake *bake, Bounds box) {
    const BakeSettings *settings = &bake->settings;
    box = bounds_grown(box, (float)settings->border_cells * settings->cell);
    Vec3 low = vec3_sub(box.min, settings->bounds.min),
         high = vec3_sub(box.max, settings->bounds.min);
    return (Tiles){tile_at(bake, low.x, bake->columns), tile_at(bake, low.z, bake->rows),
                   tile_at(bake, high.x, bake->columns), tile_at(bake, high.z, bake->rows)};
}

// A bake with no tiles yet.
static Bake lay_out(const Geometry *geometry, NavSize size, NavLimits limits) {
    Bake bake = {.settings = settings_for(geometry, size, limits)};
    Vec3 extent = vec3_sub(bake.settings.bounds.max, bake.settings.bounds.min);
    bake.columns = 1 + (int)(extent.x / (bake.settings.cell * TILE_CELLS));
    bake.rows = 1 + (int)(extent.z / (bake.settings.cell * TILE_CELLS));
    bake.count = (uint32_t)(bake.columns * bake.rows);
    return bake;
}

uint32_t bake_tile_count(const Geometry *geometry, NavSize size, NavLimits limits) {
    return lay_out(geometry, size, limits).count;
}

// The cells that a triangle fills: those under it, and those along its edges.
static float cells_filled(const Triangle *t, float cell) {
    float edges = vec3_flat_distance(t->a, t->b) + vec3_flat_distance(t->b, t->c) +
                  vec3_flat_distance(t->c, t->a);
    return (fabsf(triangle_normal(t).y) / cell + edges) / (2 * cell);
}

// Stops counting once it is past MOST_WORK.
static double work_to_bake(const Bake *bake, const Geometry *geometry) {
    const float cell = bake->settings.cell;
    float *layers = heap_alloc(bake->count, sizeof *layers); // by tile, on average
    double work = (double)bake->count * geometry->areas.count / 8;
    for (uint32_t i = 0; i < geometry->areas.count; i++) {
        Bounds area = geometry->areas.items[i].bounds, all = bake->settings.bounds;
        Vec3 size = vec3_sub(vec3_min(area.max, all.max), vec3_max(area.min, all.min));
        work += maxf(size.x, 0) * maxf(size.z, 0) / (cell * cell) / 32;
    }
    for (uint32_t i = 0; i < geometry->triangles.count && work <= MOST_WORK; i++) {
        const Triangle *triangle = &geometry->triangles.items[i];
        Tiles tiles = tiles_under(bake, triangle_bounds(triangle));
        int count = (tiles.high_x - tiles.low_x + 1) * (tiles.high_z - tiles.low_z + 1);
        float share = cells_filled(triangle, cell) / (float)count;
        work += 32 * (count - 1);
        for (int z = tiles.low_z; z <= tiles.high_z; z++) {
            for (int x = tiles.low_x; x <= tiles.high_x; x++) {
                // Recast goes through a cell's earlier layers to add each new one.
                float *deep = &layers[z * bake->columns + x];
                *deep += share / (TILE_CELLS * TILE_CELLS);
                work += share * (1 + *deep / 32);
            }
        }
    }
    free(layers);
    return work;
}

bool bake_check(const Geometry *geometry, NavSize size, NavLimits limits, Error *problem) {
    Bake bake = lay_out(geometry, size, limits);
    Vec3 extent = vec3_sub(geometry->bounds.max, geometry->bounds.min);
    float coarsest = maxf(bake.settings.cell, bake.settings.cell_height);
    problem->message[0] = '\0';
    if (work_to_bake(&bake, geometry) > MOST_WORK) {
        return error_set(problem,
                         "it has too many large surfaces over one another, or areas, to bake a "
                         "navmesh; give scenery that nobody touches solid = false");
    }
    if (coarsest > COARSE_CELL) {
        error_set(problem,
                  "it is %.0f by %.0f m and %.0f m high, so walkers see it only to the nearest "
                  "%.1f m; give far scenery solid = false",
                  extent.x, extent.z, extent.y, coarsest);
    }
    return true;
}

static Round round_begin(Bake *bake, const Geometry *geometry) {
    return (Round){
        .bake = bake, .geometry = geometry, .contents = heap_alloc(bake->count, sizeof(Contents))};
}

static void want(Round *round, uint32_t tile) {
    round->contents[tile].wanted = true;
    array_push(NULL, &round->wanted, tile);
}

// Gives the chosen items side by side. Release with `free`.
static void *gathered(const void *items, size_t size, const IndexArray *chosen) {
    char *copy = heap_alloc(chosen->count, size);
    for (uint32_t i = 0; i < chosen->count; i++)
        memcpy(copy + i * size, (const char *)items + chosen->items[i] * size, size);
    return copy;
}

static void free_cut_tile(const Bake *bake, uint32_t index) {
    if (bake->tiles[index].data != bake->plain[index].data) free(bake->tiles[index].data);
}

// Fails if it is too intricate.
static bool bake_tile(const Round *round, uint32_t index) {
    Bake *bake = round->bake;
    const Contents *contents = &round->contents[index];
    Geometry local = *round->geometry;
    Triangle *triangles = gathered(local.triangles.items, sizeof(Triangle), &contents->triangles);
    local.solids.items = gathered(local.solids.items, sizeof(Solid), &contents->solids);
    local.solids.count = contents->solids.count;
    free_cut_tile(bake, index);
    bool ok = recast_bake_tile(
        &bake->settings, (int)index % bake->columns, (int)index / bake->columns,
        (TriangleList){triangles, contents->triangles.count}, &local,
        (DoorList){contents->doors.items, contents->doors.count}, &bake->tiles[index]);
    free(triangles);
    free(local.solids.items);
    return ok;
}

static void bake_tiles(void *context, uint32_t from, uint32_t to) {
    const Round *round = context;
    for (uint32_t i = from; i < to; i++) {
        if (!bake_tile(round, round->wanted.items[i]))
            log_line(
                "aggro: part of the level is too intricate for a navmesh, and is left out of it");
        progress_step();
    }
}

static void sort_into_tiles(Round *round, Bounds bounds, bool is_solid, uint32_t number) {
    Tiles tiles = tiles_under(round->bake, bounds);
    for (int z = tiles.low_z; z <= tiles.high_z; z++) {
        for (int x = tiles.low_x; x <= tiles.high_x; x++) {
            Contents *contents = &round->contents[z * round->bake->columns + x];
            IndexArray *list = is_solid ? &contents->solids : &contents->triangles;
            if (contents->wanted) array_push(NULL, list, number);
        }
    }
}

static void sort_geometry(Round *round) {
    const Geometry *geometry = round->geometry;
    for (uint32_t i = 0; i < geometry->triangles.count; i++)
        sort_into_tiles(round, triangle_bounds(&geometry->triangles.items[i]), false, i);
    for (uint32_t i = 0; i < geometry->solids.count; i++)
        sort_into_tiles(round, solid_outline(&geometry->solids.items[i]), true, i);
}

static void bake_wanted(void *context) {
    Round *round = context;
    sort_geometry(round);
    thread_pool_run_once(round->bake->threads, round->wanted.count, 1, bake_tiles, round);
}

static void round_bake(Round *round) {
    if (round->wanted.count) progress_run("navmesh", round->wanted.count, bake_wanted, round);
}

static void round_end(Round *round) {
    for (uint32_t i = 0; i < round->bake->count; i++) {
        array_free(NULL, &round->contents[i].triangles);
        array_free(NULL, &round->contents[i].solids);
        array_free(NULL, &round->contents[i].doors);
    }
    free(round->contents);
    array_free(NULL, &round->wanted);
}

// A cache entry is each tile's size, followed by its bytes.
static void write_cached(const Bake *bake, uint64_t key) {
    ARRAY(char) bytes = {0};
    for (uint32_t i = 0; i < bake->count; i++) {
        const NavTile *tile = &bake->tiles[i];
        uint32_t at = bytes.count;
        array_resize(NULL, &bytes, at + sizeof tile->size + tile->size);
        memcpy(bytes.items + at, &tile->size, sizeof tile->size);
        if (tile->size) memcpy(bytes.items + at + sizeof tile->size, tile->data, tile->size);
    }
    cache_write(key, bytes.items, bytes.count);
    array_free(NULL, &bytes);
}

// The cache checks its entries' sums, so the sizes can be trusted.
static bool read_cached(Bake *bake, uint64_t key) {
    Bytes bytes;
    if (!cache_read(key, &bytes)) return false;
    const char *at = bytes.data;
    for (uint32_t i = 0; i < bake->count; i++) {
        NavTile *tile = &bake->tiles[i];
        memcpy(&tile->size, at, sizeof tile->size);
        tile->data = heap_copy(at + sizeof tile->size, tile->size);
        at += sizeof tile->size + tile->size;
    }
    free(bytes.data);
    return true;
}

uint64_t bake_cache_key(const Bake *bake, const Geometry *geometry) {
    if (bake->count < TILES_WORTH_CACHING) return 0;
    return hash_value(hash_u64(geometry->hash, BAKE_VERSION), bake->settings);
}

Bake *bake_plan(const Geometry *geometry, NavSize size, NavLimits limits, int threads) {
    Bake *bake = heap_alloc(1, sizeof *bake);
    *bake = lay_out(geometry, size, limits);
    bake->threads = threads;
    bake->tiles = heap_alloc(bake->count, sizeof *bake->tiles);
    bake->plain = heap_alloc(bake->count, sizeof *bake->plain);
    bake->door_hashes = heap_alloc(bake->count, sizeof *bake->door_hashes);
    return bake;
}

bool bake_is_cached(const Bake *bake, const Geometry *geometry) {
    uint64_t key = bake_cache_key(bake, geometry);
    return key && cache_has(key);
}

static Round round_of_the_rest(Bake *bake, const Geometry *geometry) {
    Round round = round_begin(bake, geometry);
    for (uint32_t i = atomic_load(&bake->ahead); i < bake->count; i++) want(&round, i);
    return round;
}

// A tile that fails is left for `bake_finish`, since nobody need hear of it before.
bool bake_ahead(Bake *bake, const Geometry *geometry, const atomic_bool *stop) {
    Round round = round_of_the_rest(bake, geometry);
    sort_geometry(&round);
    for (uint32_t i = 0; i < round.wanted.count && !atomic_load(stop); i++) {
        uint32_t index = round.wanted.items[i];
        if (!bake_tile(&round, index)) break;
        atomic_fetch_add(&bake->ahead, 1);
        bake->plain[index] = bake->tiles[index];
    }
    round_end(&round);
    return atomic_load(&bake->ahead) == bake->count;
}

void bake_finish(Bake *bake, const Geometry *geometry) {
    uint64_t key = bake_cache_key(bake, geometry);
    if (!key || atomic_load(&bake->ahead) || !read_cached(bake, key)) {
        Round round = round_of_the_rest(bake, geometry);
        round_bake(&round);
        round_end(&round);
        if (key) write_cached(bake, key);
    }
    memcpy(bake->plain, bake->tiles, bake->count * sizeof *bake->plain);
}

Bake *bake_create(const Geometry *geometry, NavSize size, NavLimits limits, int threads) {
    Bake *bake = bake_plan(geometry, size, limits, threads);
    bake_finish(bake, geometry);
    return bake;
}

void bake_free(Bake *bake) {
    for (uint32_t i = 0; i < bake->count; i++) {
        free_cut_tile(bake, i);
        free(bake->plain[i].data);
    }
    free(bake->plain);
    free(bake->tiles);
    free(bake->door_hashes);
    free(bake);
}

Detour *bake_assemble(const Bake *bake, const Geometry *geometry) {
    Detour *detour = detour_create(&bake->settings, bake->tiles, bake->count, geometry);
    if (detour) return detour;
    log_line("aggro: the level has too many polygons for a navmesh of radius %g, so its most "
             "intricate parts are left out",
             bake->settings.radius);
    // Every tile is numbered as if it were as full as the fullest.
    NavTile *kept = heap_copy(bake->tiles, bake->count * sizeof *kept);
    uint32_t most = 0;
    for (uint32_t i = 0; i < bake->count; i++) most = kept[i].size > most ? kept[i].size : most;
    while (!detour && most > 0) {
        most = most / 4 * 3;
        for (uint32_t i = 0; i < bake->count; i++) {
            if (kept[i].size > most) kept[i] = (NavTile){0};
        }
        detour = detour_create(&bake->settings, kept, bake->count, geometry);
    }
    free(kept);
    return detour;
}

Detour *bake_assemble_plain(const Bake *bake, const Geometry *geometry) {
    Bake plain = *bake;
    plain.tiles = bake->plain;
    return bake_assemble(&plain, geometry);
}

static void sort_doors(Round *round, DoorList doors) {
    const Bake *bake = round->bake;
    for (uint32_t i = 0; i < doors.count; i++) {
        Tiles tiles =
            tiles_under(bake, footprint_reach(&doors.items[i].footprint, bake->settings.radius,
                                              bake->settings.height));
        for (int z = tiles.low_z; z <= tiles.high_z; z++) {
            for (int x = tiles.low_x; x <= tiles.high_x; x++)
                array_push(NULL, &round->contents[z * bake->columns + x].doors, doors.items[i]);
        }
    }
}

// Gives whether the hash of the doors' outlines has changed.
static bool rehash(uint64_t *kept, const DoorArray *doors) {
    uint64_t before = *kept;
    *kept = 0;
    for (uint32_t i = 0; i < doors->count; i++)
        *kept = hash_value(*kept, doors->items[i].footprint);
    return *kept != before;
}

void bake_cut_doors(Bake *bake, const Geometry *geometry, DoorList doors) {
    Round round = round_begin(bake, geometry);
    sort_doors(&round, doors);
    for (uint32_t i = 0; i < bake->count; i++) {
        if (rehash(&bake->door_hashes[i], &round.contents[i].doors)) want(&round, i);
    }
    round_bake(&round);
    bake->revision += round.wanted.count > 0;
    round_end(&round);
}

uint64_t bake_revision(const Bake *bake) {
    return bake->revision;
}

void bake_shut_doors(Bake *bake, DoorList doors, Bounds region, Detour *detour,
                     IndexArray *changed) {
    Round round = round_begin(bake, NULL);
    sort_doors(&round, doors);
    changed->count = 0;
    Tiles tiles = tiles_under(bake, region);
    for (int z = tiles.low_z; z <= tiles.high_z; z++) {
        for (int x = tiles.low_x; x <= tiles.high_x; x++) {
            const DoorArray *own = &round.contents[z * bake->columns + x].doors;
            if (own->count)
                detour_set_doors(detour, x, z, (DoorList){own->items, own->count}, changed);
        }
    }
    round_end(&round);
}
