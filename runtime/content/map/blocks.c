#include "content/map/blocks.h"

enum { MOST_TURNS_TRIED = 32 };
#define WORTH_TURNING 0.8

// The box round the brushes, along axes that are turned anticlockwise to `along`.
static MapBox box_along(const MapBrush *brushes, uint32_t count, MapPoint along) {
    MapBox box = MAP_EMPTY_BOX;
    for (const MapBrush *brush = brushes; brush < brushes + count; brush++) {
        for (uint32_t i = 0; brush->closed && i < brush->faces.count; i++) {
            const Winding *winding = &brush->faces.items[i].winding;
            for (uint32_t k = 0; k < winding->count; k++) {
                MapPoint p = winding->items[k];
                box = map_box_with(box, (MapPoint){map_dot(p, along), map_cross(along, p).z, p.z});
            }
        }
    }
    return box;
}

static double floor_area(MapBox box) {
    return (box.max.x - box.min.x) * (box.max.y - box.min.y);
}

// The best turn is nearly always square to one of the faces.
static MapPoint best_turn(const MapBrush *brushes, uint32_t count) {
    MapPoint best = {1, 0, 0};
    double least = WORTH_TURNING * floor_area(box_along(brushes, count, best));
    int tried = 0;
    for (const MapBrush *brush = brushes; brush < brushes + count; brush++) {
        for (uint32_t i = 0; i < brush->faces.count && tried < MOST_TURNS_TRIED; i++) {
            MapPoint normal = brush->faces.items[i].normal;
            if (fabs(normal.x) < 0.01 || fabs(normal.y) < 0.01) continue;
            double angle = remainder(atan2(normal.y, normal.x), PI / 2);
            MapPoint along = {cos(angle), sin(angle), 0};
            double area = floor_area(box_along(brushes, count, along));
            if (area < least - 1e-6) {
                least = area;
                best = along;
            }
            tried++;
        }
    }
    return best;
}

Block block_around(const MapBrush *brushes, uint32_t count) {
    MapPoint along = best_turn(brushes, count), across = {-along.y, along.x, 0};
    MapBox box = box_along(brushes, count, along);
    MapPoint middle = map_scale(map_add_scaled(box.min, box.max, 1), 0.5);
    MapPoint size = map_scale(map_add_scaled(box.max, box.min, -1), 1 / MAP_UNITS);
    MapPoint foot = map_add_scaled(map_scale(along, middle.x), across, middle.y);
    foot.z = box.min.z;
    return (Block){map_position(foot), vec3_of((float)size.x, (float)size.z, (float)size.y),
                   (float)(atan2(along.y, along.x) * 180 / PI)};
}
