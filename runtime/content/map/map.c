// Reads a map as TrenchBroom saves it: here, which of its entities and brushes are in the level.
#include "content/map/map.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_GROUP = 64 };

static bool is_class(const MapEntity *entity, const char *start) {
    return name_starts(map_value(entity, "classname"), start);
}

// Its brushes are only the level's, sorted for the editor or the compiler.
static bool is_structure(const MapEntity *entity) {
    return is_class(entity, "worldspawn") || is_class(entity, "func_group") ||
           is_class(entity, "func_detail");
}

static bool is_volume(const MapEntity *entity) {
    return is_class(entity, "trigger_") || is_class(entity, "func_areaportal") ||
           is_class(entity, "func_ladder") || is_class(entity, "func_illusionary_visblocker");
}

static bool is_omitted_layer(const MapEntity *entity) {
    return strcmp(map_value(entity, "_tb_layer_omit_from_export"), "1") == 0;
}

// The layer or group that holds it, or NULL for the default layer.
static const MapEntity *holder_of(Map *map, const MapEntity *entity) {
    const char *id = map_value(entity, "_tb_group");
    if (!*id) id = map_value(entity, "_tb_layer");
    for (uint32_t i = 0; *id && i < map->entities.count; i++) {
        const MapEntity *other = &map->entities.items[i];
        if (!import_spend(map->import, 1 + 2 * (uint64_t)other->pairs.count)) break;
        if (strcmp(map_value(other, "_tb_id"), id) == 0) return other;
    }
    return NULL;
}

// The worldspawn stands for the default layer.
static bool is_omitted(Map *map, const MapEntity *entity, const MapEntity *world) {
    for (int depth = 0; entity && depth < DEEPEST_GROUP; depth++) {
        if (strcmp(map_value(entity, "_tb_type"), "_tb_layer") == 0)
            return is_omitted_layer(entity);
        entity = holder_of(map, entity);
    }
    return world && is_omitted_layer(world);
}

static void classify(Map *map, MapBrush *brush, Material marks) {
    bool clear = false;
    marks.clip = true;
    brush->in_level = true;
    for (uint32_t i = 0; i < brush->faces.count; i++) {
        MapFace *face = &brush->faces.items[i];
        face->look = map_look(map, face);
        brush->in_level &= face->look != LOOK_NONE;
        brush->liquid |= face->look == LOOK_LIQUID;
        clear |= face->look == LOOK_CLEAR || face->look == LOOK_CLIP;
        marks.clip &= face->look == LOOK_CLIP;
    }
    marks.intangible |= brush->liquid;
    brush->marks = marks;
    brush->opaque = brush->in_level && !clear && !marks.intangible && !marks.invisible;
    bool drawn = false;
    for (uint32_t i = 0; brush->opaque && i < brush->faces.count; i++) {
        const MapFace *face = &brush->faces.items[i];
        if (face->look != LOOK_PLAIN) continue;
        drawn = true;
        brush->opaque = map_texture(map, face->texture)->material.alpha == ALPHA_OPAQUE;
    }
    brush->opaque &= drawn;
}

// Widens `bounds` to hold the entity's brushes. Those of an actor or a volume only give its size.
static bool add_brushes(Map *map, const MapEntity *entity, const ModelExtra *properties,
                        Bounds *bounds) {
    Material marks = material_marked(PLAIN_MATERIAL, properties);
    marks.intangible |=
        is_class(entity, "func_illusionary") || is_class(entity, "func_detail_illusionary");
    bool built = !is_volume(entity) && (is_structure(entity) || !extra_find(properties, "spawn"));
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        MapBrush *brush = &map->brushes.items[entity->first_brush + i];
        bool closed;
        if (!map_shape_brush(map, brush, &closed)) return false;
        if (!closed) {
            import_warn(map->import, brush->line,
                        "this brush is left out: its faces enclose nothing, or it is over %g m "
                        "from the origin",
                        MODEL_REACH);
            continue;
        }
        *bounds = bounds_with(bounds_with(*bounds, map_position(brush->box.min)),
                              map_position(brush->box.max));
        if (built) classify(map, brush, marks);
    }
    return true;
}

static bool add_entity(Map *map, const MapEntity *entity) {
    ModelExtra properties = map_properties(entity);
    Bounds bounds = bounds_empty();
    bool ok = add_brushes(map, entity, &properties, &bounds), sized = bounds.min.x <= bounds.max.x;
    if (ok && !is_structure(entity))
        return map_add_entity(map, entity, properties, sized ? &bounds : NULL);
    extra_free(&properties);
    return ok;
}

static bool add_entities(Map *map) {
    const MapEntity *world = NULL;
    bool omits = false;
    for (uint32_t i = 0; i < map->entities.count; i++) {
        if (!world && is_class(&map->entities.items[i], "worldspawn"))
            world = &map->entities.items[i];
        omits |= is_omitted_layer(&map->entities.items[i]);
    }
    if (world) map->import->model->settings = map_settings(world);
    for (uint32_t i = 0; i < map->entities.count; i++) {
        const MapEntity *entity = &map->entities.items[i];
        bool omitted = omits && is_omitted(map, entity, world);
        if (!import_spend(map->import, 0) || (!omitted && !add_entity(map, entity))) return false;
    }
    return true;
}

static void map_free(Map *map) {
    for (uint32_t i = 0; i < map->entities.count; i++) {
        MapEntity *entity = &map->entities.items[i];
        for (uint32_t k = 0; k < entity->pairs.count; k++) {
            free(entity->pairs.items[k].key);
            free(entity->pairs.items[k].value);
        }
        array_free(NULL, &entity->pairs);
    }
    for (uint32_t i = 0; i < map->brushes.count; i++) {
        MapBrush *brush = &map->brushes.items[i];
        for (uint32_t k = 0; k < brush->faces.count; k++)
            array_free(NULL, &brush->faces.items[k].winding);
        array_free(NULL, &brush->faces);
        array_free(NULL, &brush->neighbours);
    }
    for (uint32_t i = 0; i < map->textures.count; i++) free(map->textures.items[i].name);
    array_free(NULL, &map->entities);
    array_free(NULL, &map->brushes);
    array_free(NULL, &map->textures);
}

bool map_read(Import *import, Bytes *text) {
    Map map = {.import = import, .stand_in = -1};
    bool ok = files_normalize_text(import->path, text, import->error) && map_parse(&map, text) &&
              import_node(import, name_leaf(import->path)) && add_entities(&map) &&
              map_add_faces(&map);
    if (ok) map_warn_of_textures(&map);
    map_free(&map);
    return ok;
}
