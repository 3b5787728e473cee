#include "sim/noise/spans.h"

#include "base/heap.h"

#include <stdlib.h>

enum { COLUMNS = TILE_COLUMNS * TILE_COLUMNS, MOST_CORNERS = 12, X = 0, Z = 2 };

// What is solid in a column, as a list from the lowest up. Block 0 ends every list.
typedef struct {
    float low, high;
    uint32_t next;
} Block;

typedef struct {
    Vec3 corner;
    uint32_t lowest[COLUMNS];
    ARRAY(Block) blocks;
} Raster;

// X and Z are in columns.
typedef struct {
    Vec3 corners[MOST_CORNERS];
    int count;
} Polygon;

static void add_block(Raster *raster, int column, float low, float high) {
    array_reserve(NULL, &raster->blocks, raster->blocks.count + 1);
    Block *blocks = raster->blocks.items;
    uint32_t *link = &raster->lowest[column];
    while (*link && blocks[*link].high + NARROWEST_GAP < low) link = &blocks[*link].next;
    if (!*link || blocks[*link].low - NARROWEST_GAP > high) {
        blocks[raster->blocks.count] = (Block){low, high, *link};
        *link = raster->blocks.count++;
        return;
    }
    Block *block = &blocks[*link];
    block->low = minf(block->low, low);
    block->high = maxf(block->high, high);
    while (block->next && blocks[block->next].low - NARROWEST_GAP <= block->high) {
        block->high = maxf(block->high, blocks[block->next].high);
        block->next = blocks[block->next].next;
    }
}

static void add_corner(Polygon *polygon, Vec3 corner) {
    if (polygon->count < MOST_CORNERS) polygon->corners[polygon->count++] = corner;
}

// Keeps the part above `at` if `sign` is 1, and the part below if it is -1.
static Polygon clipped(const Polygon *polygon, int axis, float at, float sign) {
    Polygon kept = {.count = 0};
    for (int i = 0; i < polygon->count; i++) {
        Vec3 a = polygon->corners[i], b = polygon->corners[i + 1 < polygon->count ? i + 1 : 0];
        float over_a = sign * (vec3_axis(a, axis) - at), over_b = sign * (vec3_axis(b, axis) - at);
        if (over_a >= 0) add_corner(&kept, a);
        if (over_a * over_b < 0) add_corner(&kept, vec3_lerp(a, b, over_a / (over_a - over_b)));
    }
    return kept;
}

static Polygon strip(const Polygon *polygon, int axis, int index) {
    Polygon above = clipped(polygon, axis, (float)index, 1);
    return clipped(&above, axis, (float)index + 1, -1);
}

static Bounds polygon_bounds(const Polygon *polygon) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < polygon->count; i++) bounds = bounds_with(bounds, polygon->corners[i]);
    return bounds;
}

static int first_index(float low) {
    return (int)clampf(floorf(low), 0, TILE_COLUMNS);
}

static int last_index(float high) {
    return (int)clampf(floorf(high), -1, TILE_COLUMNS - 1);
}

static void add_row(Raster *raster, const Polygon *row, int z) {
    Bounds whole = polygon_bounds(row);
    bool flat = whole.max.y - whole.min.y < 0.01f;
    for (int x = first_index(whole.min.x); x <= last_index(whole.max.x); x++) {
        Bounds part = whole;
        if (!flat) {
            Polygon piece = strip(row, X, x);
            if (piece.count == 0) continue;
            part = polygon_bounds(&piece);
        }
        add_block(raster, z * TILE_COLUMNS + x, part.min.y, part.max.y);
    }
}

static Vec3 in_columns(const Raster *raster, Vec3 point) {
    return (Vec3){(point.x - raster->corner.x) / COLUMN_WIDTH, point.y,
                  (point.z - raster->corner.z) / COLUMN_WIDTH};
}

static bool add_triangle(void *context, const Triangle *triangle) {
    Raster *raster = context;
    Polygon polygon = {{in_columns(raster, triangle->a), in_columns(raster, triangle->b),
                        in_columns(raster, triangle->c)},
                       3};
    Bounds bounds = polygon_bounds(&polygon);
    for (int z = first_index(bounds.min.z); z <= last_index(bounds.max.z); z++) {
        Polygon row = strip(&polygon, Z, z);
        if (row.count) add_row(raster, &row, z);
    }
    return true;
}

static void add_air(SpanField *field, const Raster *raster, int column) {
    const Block *blocks = raster->blocks.items;
    if (!raster->lowest[column]) array_push(NULL, &field->spans, (Span){-SKY, SKY});
    for (uint32_t at = raster->lowest[column]; at; at = blocks[at].next) {
        float ceiling = blocks[at].next ? blocks[blocks[at].next].low : SKY;
        array_push(NULL, &field->spans, (Span){blocks[at].high, ceiling});
    }
}

void spans_find(SpanField *field, const Bvh *bvh, Bounds level, Vec3 corner) {
    const float width = TILE_COLUMNS * COLUMN_WIDTH;
    Raster *raster = heap_alloc(1, sizeof *raster);
    raster->corner = corner;
    array_push(NULL, &raster->blocks, (Block){0});
    Bounds tile = {{corner.x, -SKY, corner.z}, {corner.x + width, SKY, corner.z + width}};
    bvh_visit(bvh, tile, add_triangle, raster);
    Vec3 low = in_columns(raster, level.min), high = in_columns(raster, level.max);
    for (int column = 0; column < COLUMNS; column++) {
        int x = column % TILE_COLUMNS, z = column / TILE_COLUMNS;
        if (x >= first_index(low.x) && x <= last_index(high.x) && z >= first_index(low.z) &&
            z <= last_index(high.z))
            add_air(field, raster, column);
        field->first[column + 1] = field->spans.count;
    }
    array_free(NULL, &raster->blocks);
    free(raster);
}
