#include "content/map/survey.h"

#include "base/heap.h"
#include "content/map/blocks.h"

enum { MOST_BLOCKS = 32 };
#define FULL_ENOUGH 0.9f

static void add_vector(ModelExtra *table, const char *key, Vec3 vector) {
    extra_add(table, key, (ModelExtra){.kind = EXTRA_VECTOR, .vector = vector});
}

static void add_number(ModelExtra *table, const char *key, double number) {
    extra_add(table, key, (ModelExtra){.kind = EXTRA_NUMBER, .number = number});
}

static void add_text(ModelExtra *table, const char *key, const char *text) {
    extra_add(table, key, (ModelExtra){.kind = EXTRA_STRING, .string = heap_string(text)});
}

static void add_bounds(ModelExtra *table, MapBox box) {
    Vec3 a = map_position(box.min), b = map_position(box.max);
    add_vector(table, "min", vec3_min(a, b));
    add_vector(table, "max", vec3_max(a, b));
}

static ModelExtra block_extra(Block block) {
    ModelExtra table = {.kind = EXTRA_TABLE};
    add_vector(&table, "position", block.position);
    add_vector(&table, "size", block.size);
    add_number(&table, "yaw", block.yaw);
    return table;
}

static ModelExtra lamp_extra(MapLamp lamp) {
    ModelExtra table = {.kind = EXTRA_TABLE};
    add_vector(&table, "color", lamp.color);
    add_number(&table, "strength", lamp.strength);
    add_number(&table, "range", lamp.range);
    return table;
}

static float volume_of(Block block) {
    return block.size.x * block.size.y * block.size.z;
}

static bool is_solid(const Map *map, const MapBrush *brush) {
    return brush->closed && !map_face_with(map, brush, LOOK_NONE) &&
           !map_face_with(map, brush, LOOK_LIQUID);
}

static void add_shape(ModelExtra *table, const Map *map, const MapEntity *entity) {
    const MapBrush *brushes = map->brushes.items + entity->first_brush;
    MapBox box = MAP_EMPTY_BOX;
    ModelExtra blocks = {.kind = EXTRA_LIST};
    float filled = 0;
    for (const MapBrush *brush = brushes; brush < brushes + entity->brush_count; brush++) {
        if (brush->closed) box = map_box_with(map_box_with(box, brush->box.min), brush->box.max);
        if (!is_solid(map, brush) || entity->brush_count > MOST_BLOCKS) continue;
        Block block = block_around(brush, 1);
        filled += volume_of(block);
        array_push(NULL, &blocks.members, block_extra(block));
    }
    if (box.min.x > box.max.x) return;
    Block whole = block_around(brushes, entity->brush_count);
    add_bounds(table, box);
    extra_add(table, "box", block_extra(whole));
    if (blocks.members.count && filled < FULL_ENOUGH * volume_of(whole)) {
        extra_add(table, "blocks", blocks);
    } else {
        extra_free(&blocks);
    }
}

ModelExtra survey_entity(const Map *map, const MapEntity *entity) {
    ModelExtra table = {.kind = EXTRA_TABLE};
    add_text(&table, "class", map_value(entity, "classname"));
    add_number(&table, "line", entity->line);
    extra_add(&table, "keys", map_properties(entity));
    Vec3 position;
    map_origin(entity, &position);
    add_vector(&table, "position", position);
    add_number(&table, "yaw", map_yaw(entity));
    MapPoint direction;
    if (map_aim(entity, &direction)) add_vector(&table, "direction", map_direction(direction));
    MapLamp lamp;
    if (map_lamp(entity, &lamp)) extra_add(&table, "lamp", lamp_extra(lamp));
    if (entity->brush_count) add_shape(&table, map, entity);
    return table;
}

ModelExtra survey_liquid(const Map *map, const MapBrush *brush) {
    ModelExtra table = {.kind = EXTRA_TABLE}, planes = {.kind = EXTRA_LIST};
    add_text(&table, "texture",
             map->textures.items[map_face_with(map, brush, LOOK_LIQUID)->texture].name);
    add_bounds(&table, brush->box);
    for (uint32_t i = 0; i < brush->faces.count; i++) {
        const MapFace *face = &brush->faces.items[i];
        MapPoint normal = face->normal;
        if (fmax(fabs(normal.x), fmax(fabs(normal.y), fabs(normal.z))) > 0.99999) continue;
        ModelExtra plane = {.kind = EXTRA_TABLE};
        add_vector(&plane, "normal", map_direction(normal));
        add_vector(&plane, "point", map_position(map_scale(normal, face->distance)));
        array_push(NULL, &planes.members, plane);
    }
    extra_add(&table, "planes", planes);
    return table;
}
