// A level's air, as empty boxes and the gates between them. It is worked out a tile at a time, on
// first need, from the level's triangles alone. The numbers of cells depend on what was asked
// before; their shapes, and the order of each one's gates, do not.
#pragma once

#include "sim/level/level.h"
#include "sim/noise/spans.h"

enum { LEFT, RIGHT };

typedef struct {
    Vec3 ends[2]; // LEFT and RIGHT, as one goes through; Y is 0
    uint32_t to;
} Gate;

static inline Bounds gate_bounds(const Gate *gate) {
    return bounds_with((Bounds){gate->ends[LEFT], gate->ends[LEFT]}, gate->ends[RIGHT]);
}

typedef struct {
    Span span;
    int x, z, width, depth; // in columns
    bool joined;            // its gates have been found
    uint32_t first_gate, gate_count;
} Cell;

// Few enough that its table is never half full.
enum { MOST_TILES = 1024, TILE_TABLE = 4 * MOST_TILES };

// A zeroed one is empty.
typedef struct {
    const Level *level;
    uint32_t serial;
    struct Tile *tiles[TILE_TABLE];
    uint32_t tile_count;
    ARRAY(Cell) cells;
    ARRAY(Gate) gates;
} Air;

// What is asked between two calls of `air_begin` must lie within this distance of one point.
#define AIR_REACH 100.0f

// Forgets all that it knows, if that is of another level or has grown too large.
void air_begin(Air *air, const Level *level);
void air_free(Air *air);

// The cell that holds a point. Beside a wall, it moves the point a little way out into one. Fails
// inside what is solid, and outside the level.
bool air_locate(Air *air, Vec3 *point, uint32_t *cell);

// The cell, with its gates. Either function may move the arrays.
Cell air_cell(Air *air, uint32_t index);
