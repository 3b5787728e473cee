#include "nav/bake.h"

#include "base/hash.h"
#include "base/heap.h"
#include "base/workers.h"
#include "content/cache.h"

#include <stdlib.h>

// Raise it whenever the same settings would bake to different tiles.
enum { BAKE_VERSION = 1 };
enum { TILE_CELLS = 96, TILES_WORTH_CACHING = 16 };

typedef struct {
    BakeSettings settings;
    const Geometry *geometry;
    int columns, rows;
    uint32_t count;
    IndexArray *touching; // by tile: its triangles
    NavTile *tiles;
    bool *failed;
} Bake;

static float rung_above(float value, const float *ladder, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (value <= ladder[i] + 1e-4f) return ladder[i];
    }
    return ceilf(value);
}

NavSize bake_size_class(NavSize size) {
    static const float radii[] = {0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.8f, 1, 1.25f, 1.5f, 2};
    static const float heights[] = {0.6f, 1, 1.4f, 1.8f, 2, 2.4f, 2.8f, 3.4f, 4};
    return (NavSize){rung_above(size.radius, radii, COUNT_OF(radii)),
                     rung_above(size.height, heights, COUNT_OF(heights))};
}

// A whole number of cells makes the radius, so gaps close at the width that they should. Larger
// levels get coarser cells, which bounds the time of a bake.
static float cell_for(float radius, float area) {
    float wanted = clampf(sqrtf(area / 5e5f), 0.1f, 0.2f);
    return maxf(radius / ceilf(radius / wanted - 0.01f), sqrtf(area / 16e6f));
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
        .cell = cell,
        .cell_height = maxf(0.05f, extent.y / 8000), // Recast counts heights in 13 bits
        .tile_cells = TILE_CELLS,
        .border_cells = (int)ceilf(size.radius / cell) + 3,
        .bounds = bounds,
    };
}

static int tile_at(const Bake *bake, float offset, int tiles) {
    return (int)clampf(offset / (bake->settings.cell * TILE_CELLS), 0, (float)tiles - 1);
}

static void sort_triangles(Bake *bake) {
    const BakeSettings *settings = &bake->settings;
    for (uint32_t i = 0; i < bake->geometry->triangles.count; i++) {
        Bounds box = bounds_grown(triangle_bounds(&bake->geometry->triangles.items[i]),
                                  (float)settings->border_cells * settings->cell);
        Vec3 low = vec3_sub(box.min, settings->bounds.min),
             high = vec3_sub(box.max, settings->bounds.min);
        for (int z = tile_at(bake, low.z, bake->rows); z <= tile_at(bake, high.z, bake->rows);
             z++) {
            for (int x = tile_at(bake, low.x, bake->columns);
                 x <= tile_at(bake, high.x, bake->columns); x++) {
                array_push(NULL, &bake->touching[z * bake->columns + x], i);
            }
        }
    }
}

static void bake_tile(void *context, uint32_t index) {
    Bake *bake = context;
    IndexArray *touching = &bake->touching[index];
    Triangle *triangles = heap_alloc(touching->count, sizeof *triangles);
    for (uint32_t i = 0; i < touching->count; i++)
        triangles[i] = bake->geometry->triangles.items[touching->items[i]];
    bake->failed[index] = !recast_bake_tile(
        &bake->settings, (int)index % bake->columns, (int)index / bake->columns,
        (TriangleList){triangles, touching->count}, bake->geometry, &bake->tiles[index]);
    free(triangles);
    array_free(NULL, touching);
}

static bool bake_tiles(Bake *bake, int threads) {
    bake->touching = heap_alloc(bake->count, sizeof *bake->touching);
    bake->failed = heap_alloc(bake->count, sizeof *bake->failed);
    sort_triangles(bake);
    workers_run(threads, bake->count, bake_tile, bake);
    bool ok = true;
    for (uint32_t i = 0; i < bake->count; i++) ok = ok && !bake->failed[i];
    free(bake->touching);
    free(bake->failed);
    return ok;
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

Detour *bake_navmesh(const Geometry *geometry, NavSize size, NavLimits limits, int threads,
                     Error *error) {
    Bake bake = {.settings = settings_for(geometry, size, limits), .geometry = geometry};
    Vec3 extent = vec3_sub(bake.settings.bounds.max, bake.settings.bounds.min);
    bake.columns = 1 + (int)(extent.x / (bake.settings.cell * TILE_CELLS));
    bake.rows = 1 + (int)(extent.z / (bake.settings.cell * TILE_CELLS));
    bake.count = (uint32_t)(bake.columns * bake.rows);
    bake.tiles = heap_alloc(bake.count, sizeof *bake.tiles);

    uint64_t key = hash_value(hash_u64(geometry->hash, BAKE_VERSION), bake.settings);
    bool worth_caching = bake.count >= TILES_WORTH_CACHING;
    bool ok = worth_caching && read_cached(&bake, key);
    if (!ok) {
        ok = bake_tiles(&bake, threads);
        if (ok && worth_caching) write_cached(&bake, key);
    }
    Detour *detour = ok ? detour_create(&bake.settings, bake.tiles, bake.count) : NULL;
    if (!detour)
        error_set(error, "the level is too intricate for a navmesh of radius %g", size.radius);
    for (uint32_t i = 0; i < bake.count; i++) free(bake.tiles[i].data);
    free(bake.tiles);
    return detour;
}
