#include "sim/noise/air.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

// Walls are mostly built on round numbers, and these then fall in the middle of a column.
#define GRID_OFFSET (COLUMN_WIDTH / 2)
#define UNEVEN_FLOOR 0.4f // how far a cell's floor may be from level
#define NO_CELL UINT32_MAX

enum { NEARBY_COLUMNS = 2 };

typedef struct Tile {
    int x, z; // its first column
    SpanField field;
    uint32_t *cells; // by span
} Tile;

// The spans of one column, and the cell of each.
typedef struct {
    const Span *spans;
    uint32_t *cells;
    uint32_t count;
} Column;

static float grid_line(int column) {
    return (float)column * COLUMN_WIDTH + GRID_OFFSET;
}

static int column_of(float coordinate) {
    return (int)floorf((coordinate - GRID_OFFSET) / COLUMN_WIDTH);
}

static Column tile_column(const Tile *tile, int x, int z) {
    const uint32_t *first = &tile->field.first[(z - tile->z) * TILE_COLUMNS + x - tile->x];
    if (first[0] == first[1]) return (Column){0};
    return (Column){tile->field.spans.items + *first, tile->cells + *first, first[1] - first[0]};
}

static bool spans_meet(Span a, Span b) {
    return minf(a.ceiling, b.ceiling) - maxf(a.floor, b.floor) >= NARROWEST_GAP;
}

static bool spans_alike(Span a, Span b) {
    float height = minf(a.ceiling - a.floor, b.ceiling - b.floor);
    return fabsf(a.floor - b.floor) <= UNEVEN_FLOOR && spans_meet(a, b) &&
           fabsf(a.ceiling - b.ceiling) <= 0.25f * height;
}

// Where to write the cell of the column's span that is like this one and has none yet; or NULL.
static uint32_t *unclaimed(Column column, Span span) {
    for (uint32_t i = 0; i < column.count; i++) {
        if (column.cells[i] == NO_CELL && spans_alike(column.spans[i], span))
            return &column.cells[i];
    }
    return NULL;
}

// How many columns in a row, up to `most`, could join the cell.
static int free_run(const Tile *tile, const Cell *cell, int z, int most) {
    int run = 0;
    while (run < most && unclaimed(tile_column(tile, cell->x + run, z), cell->span)) run++;
    return run;
}

// As wide as it can be, and then as deep.
static void grow_cell(Air *air, const Tile *tile, Cell cell) {
    cell.width = free_run(tile, &cell, cell.z, tile->x + TILE_COLUMNS - cell.x);
    for (int z = cell.z; z < tile->z + TILE_COLUMNS; z++, cell.depth++) {
        if (free_run(tile, &cell, z, cell.width) < cell.width) break;
        for (int x = cell.x; x < cell.x + cell.width; x++) {
            uint32_t *owner = unclaimed(tile_column(tile, x, z), cell.span);
            if (owner) *owner = air->cells.count;
        }
    }
    array_push(NULL, &air->cells, cell);
}

static Tile *build_tile(Air *air, int left, int top) {
    Tile *tile = heap_alloc(1, sizeof *tile);
    tile->x = left;
    tile->z = top;
    spans_find(&tile->field, air->level->opaque, air->level->geometry.bounds,
               (Vec3){grid_line(left), 0, grid_line(top)});
    tile->cells = heap_alloc(tile->field.spans.count + 1, sizeof *tile->cells);
    memset(tile->cells, 0xff, tile->field.spans.count * sizeof *tile->cells);
    for (int z = top; z < top + TILE_COLUMNS; z++) {
        for (int x = left; x < left + TILE_COLUMNS; x++) {
            Column column = tile_column(tile, x, z);
            for (uint32_t i = 0; i < column.count; i++) {
                if (column.cells[i] == NO_CELL)
                    grow_cell(air, tile, (Cell){.span = column.spans[i], .x = x, .z = z});
            }
        }
    }
    return tile;
}

static Column column_at(Air *air, int x, int z) {
    int left = x & -TILE_COLUMNS, top = z & -TILE_COLUMNS;
    uint32_t at = (uint32_t)(left / TILE_COLUMNS + 67 * (top / TILE_COLUMNS)) % TILE_TABLE;
    while (air->tiles[at] && (air->tiles[at]->x != left || air->tiles[at]->z != top))
        at = (at + 1) % TILE_TABLE;
    if (!air->tiles[at]) {
        air->tiles[at] = build_tile(air, left, top);
        air->tile_count++;
    }
    return tile_column(air->tiles[at], x, z);
}

// One side of a cell, from its right end to its left as one looks out.
typedef struct {
    int x, z;         // the column outside it, at the right end
    int out_x, out_z; // the way out
    int length;
} Side;

// The corner of the grid that is this many columns along the side.
static Vec3 side_corner(Side side, int along) {
    int x = side.x - along * side.out_z + (side.out_x < 0 || side.out_z > 0);
    int z = side.z + along * side.out_x + (side.out_x < 0 || side.out_z < 0);
    return (Vec3){grid_line(x), 0, grid_line(z)};
}

// Widens the gate to that cell if it ends here, and otherwise starts another.
static void add_gate(Air *air, uint32_t first, Gate gate) {
    for (uint32_t i = air->gates.count; i-- > first;) {
        Gate *earlier = &air->gates.items[i];
        if (earlier->to != gate.to || !vec3_equal(earlier->ends[LEFT], gate.ends[RIGHT])) continue;
        earlier->ends[LEFT] = gate.ends[LEFT];
        return;
    }
    array_push(NULL, &air->gates, gate);
}

static void join_side(Air *air, uint32_t cell, Side side) {
    uint32_t first = air->gates.count;
    for (int along = 0; along < side.length; along++) {
        int x = side.x - along * side.out_z, z = side.z + along * side.out_x;
        Column inside = column_at(air, x - side.out_x, z - side.out_z);
        Column outside = column_at(air, x, z);
        for (uint32_t own = 0; own < inside.count; own++) {
            for (uint32_t i = 0; inside.cells[own] == cell && i < outside.count; i++) {
                Gate gate = {{side_corner(side, along + 1), side_corner(side, along)},
                             outside.cells[i]};
                if (spans_meet(inside.spans[own], outside.spans[i])) add_gate(air, first, gate);
            }
        }
    }
}

Cell air_cell(Air *air, uint32_t index) {
    Cell cell = air->cells.items[index];
    if (cell.joined) return cell;
    int right = cell.x + cell.width, bottom = cell.z + cell.depth;
    cell.first_gate = air->gates.count;
    join_side(air, index, (Side){right, cell.z, 1, 0, cell.depth});
    join_side(air, index, (Side){right - 1, bottom, 0, 1, cell.width});
    join_side(air, index, (Side){cell.x - 1, bottom - 1, -1, 0, cell.depth});
    join_side(air, index, (Side){cell.x, cell.z - 1, 0, -1, cell.width});
    cell.gate_count = air->gates.count - cell.first_gate;
    cell.joined = true;
    air->cells.items[index] = cell;
    return cell;
}

static bool cell_at_height(Column column, float height, uint32_t *cell) {
    for (uint32_t i = 0; i < column.count; i++) {
        if (height < column.spans[i].floor || height > column.spans[i].ceiling) continue;
        *cell = column.cells[i];
        return true;
    }
    return false;
}

bool air_locate(Air *air, Vec3 *point, uint32_t *cell) {
    int x = column_of(point->x), z = column_of(point->z);
    if (cell_at_height(column_at(air, x, z), point->y, cell)) return true;
    Vec3 from = *point;
    float nearest = INFINITY;
    for (int row = z - NEARBY_COLUMNS; row <= z + NEARBY_COLUMNS; row++) {
        for (int column = x - NEARBY_COLUMNS; column <= x + NEARBY_COLUMNS; column++) {
            Vec3 middle = {grid_line(column) + COLUMN_WIDTH / 2, from.y,
                           grid_line(row) + COLUMN_WIDTH / 2};
            uint32_t found;
            if (vec3_distance(from, middle) >= nearest ||
                !cell_at_height(column_at(air, column, row), from.y, &found) ||
                bvh_blocked(air->level->opaque, (Ray){from, middle, 0}))
                continue;
            nearest = vec3_distance(from, middle);
            *point = middle;
            *cell = found;
        }
    }
    return nearest < INFINITY;
}

void air_free(Air *air) {
    for (uint32_t i = 0; i < TILE_TABLE; i++) {
        if (!air->tiles[i]) continue;
        array_free(NULL, &air->tiles[i]->field.spans);
        free(air->tiles[i]->cells);
        free(air->tiles[i]);
    }
    array_free(NULL, &air->cells);
    array_free(NULL, &air->gates);
    memset(air, 0, sizeof *air);
}

void air_begin(Air *air, const Level *level) {
    if (air->serial != level->serial || air->tile_count > MOST_TILES) air_free(air);
    air->level = level;
    air->serial = level->serial;
}
