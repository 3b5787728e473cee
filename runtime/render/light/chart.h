// Where the texels of a lightmap lie on a level's triangles.
#pragma once

#include "sim/light/lamp.h"

// A triangle seen along the axis nearest its normal. Its texels lie on a lattice that is fixed in
// the world, so neighbours in one plane take the same samples, and show no seam.
typedef struct {
    uint32_t triangle;
    int u_axis, v_axis;
    float texel;       // metres
    float u, v;        // of its first texel, on the lattice
    int width, height; // 0 if it is lit at its corners
    int x, y;          // in the image
} Chart;

// A triangle, made ready to have its light sampled.
typedef struct {
    Triangle triangle;
    Vec3 normals[3], front;
    Vec3 flat[3]; // its corners on its chart, if it has texels
} Facet;

// Where light is sampled: just off a surface.
typedef struct {
    Vec3 point, normal;
} Spot;

// In texels from the chart's first.
Vec3 chart_place(const Chart *chart, Vec3 point);

Facet chart_facet(const Chart *chart, Triangle triangle, const Vec3 normals[3]);

// Fails for a texel so far outside the triangle that no pixel blends it in.
bool facet_texel(const Facet *facet, const Bvh *solid, int x, int y, Spot *spot);
Spot facet_corner(const Facet *facet, int corner);
// What stands in for a corner that is in the ground or a wall.
Spot facet_middle(const Facet *facet, int corner);
