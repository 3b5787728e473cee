// Reads a map as TrenchBroom saves it: here, which of its entities and brushes are in the level.
#include "content/map/map.h"

#include "content/map/cutout.h"
#include "content/map/survey.h"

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

// Widens `bounds` to hold the entity's brushes.
static bool shape_brushes(Map *map, const MapEntity *entity, Bounds *bounds) {
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        MapBrush *brush = &map->brushes.items[entity->first_brush + i];
        if (!map_shape_brush(map, brush)) return false;
        if (brush->closed) {
            *bounds = bounds_with(bounds_with(*bounds, map_position(brush->box.min)),
                                  map_position(brush->box.max));
        } else if (!map->surveying) {
            import_warn(map->import, brush->line,
                        "this brush is left out: its faces enclose nothing, or it is over %g m "
                        "from the origin",
                        MODEL_REACH);
        }
    }
    return true;
}

// The textures are read now, so that they are the map's and not a cutout's.
static void classify_all(Map *map, const MapEntity *entity, const ModelExtra *properties,
                         Fate fate) {
    Material marks = material_marked(PLAIN_MATERIAL, properties);
    marks.intangible |=
        is_class(entity, "func_illusionary") || is_class(entity, "func_detail_illusionary");
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        MapBrush *brush = &map->brushes.items[entity->first_brush + i];
        if (brush->closed) classify(map, brush, marks);
        for (uint32_t k = 0; fate == FATE_CUT_OUT && brush->in_level && k < brush->faces.count;
             k++) {
            const MapFace *face = &brush->faces.items[k];
            if (map_face_shows(map, face)) map_texture(map, face->texture);
        }
    }
}

static Fate fate_of(const Map *map, const MapEntity *entity, const ModelExtra *properties) {
    if (is_structure(entity)) return FATE_KEPT;
    if (is_volume(entity)) return FATE_DROPPED;
    uint32_t index = map->import->model->nodes.count - 1;
    if (map->cutting && index < map->cutting->fates.count) return map->cutting->fates.items[index];
    if (!extra_find(properties, "spawn")) return FATE_KEPT;
    return map->cutting ? FATE_CUT_OUT : FATE_DROPPED;
}

static bool add_entity(Map *map, const MapEntity *entity, void *unused) {
    (void)unused;
    ModelExtra properties = map_properties(entity);
    Bounds bounds = bounds_empty();
    Fate fate = fate_of(map, entity, &properties);
    bool ok = shape_brushes(map, entity, &bounds), sized = bounds.min.x <= bounds.max.x;
    if (ok && fate != FATE_DROPPED) classify_all(map, entity, &properties, fate);
    if (ok && sized && fate == FATE_CUT_OUT)
        ok = cutout_add(map, entity, map->import->model->nodes.count);
    if (ok && !is_structure(entity)) {
        return map_add_entity(map, entity, properties, sized ? &bounds : NULL) &&
               (fate != FATE_KEPT || map_add_light(map, entity));
    }
    extra_free(&properties);
    return ok;
}

typedef struct {
    ModelExtra entities, liquids;
} Survey;

// As in Quake, only the level's own brushes can be swum in.
static bool add_to_survey(Map *map, const MapEntity *entity, void *context) {
    Survey *survey = context;
    if (!is_structure(entity)) {
        Bounds bounds = bounds_empty();
        if (!shape_brushes(map, entity, &bounds)) return false;
        array_push(NULL, &survey->entities.members, survey_entity(map, entity));
        return true;
    }
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        MapBrush *brush = &map->brushes.items[entity->first_brush + i];
        if (!map_face_with(map, brush, LOOK_LIQUID)) continue;
        if (!map_shape_brush(map, brush)) return false;
        if (brush->closed) array_push(NULL, &survey->liquids.members, survey_liquid(map, brush));
    }
    return true;
}

static const MapEntity *world_of(const Map *map) {
    for (uint32_t i = 0; i < map->entities.count; i++) {
        if (is_class(&map->entities.items[i], "worldspawn")) return &map->entities.items[i];
    }
    return NULL;
}

// Passes over the layers that are omitted.
static bool each_entity(Map *map, bool (*visit)(Map *, const MapEntity *, void *), void *context) {
    const MapEntity *world = world_of(map);
    bool omits = false;
    for (uint32_t i = 0; i < map->entities.count; i++)
        omits |= is_omitted_layer(&map->entities.items[i]);
    for (uint32_t i = 0; i < map->entities.count; i++) {
        const MapEntity *entity = &map->entities.items[i];
        bool omitted = omits && is_omitted(map, entity, world);
        if (!import_spend(map->import, 0) || (!omitted && !visit(map, entity, context)))
            return false;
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
    wad_files_free(&map->wads);
}

static bool parse(Map *map, Bytes *text) {
    return files_normalize_text(map->import->path, text, map->import->error) &&
           map_parse(map, text);
}

bool map_read(Import *import, Bytes *text, Cutting *cutting) {
    Map map = {.import = import, .cutting = cutting, .stand_in = -1};
    bool ok = parse(&map, text) && import_node(import, name_leaf(import->path));
    const MapEntity *world = ok ? world_of(&map) : NULL;
    if (world) {
        import->model->settings = map_settings(world);
        wad_files_open(&map.wads, import, map_value(world, "wad"));
    }
    ok = ok && each_entity(&map, add_entity, NULL) &&
         map_add_faces(&map, 0, map.brushes.count, true);
    if (ok) map_warn_of_textures(&map);
    map_free(&map);
    return ok;
}

bool map_survey(Import *import, Bytes *text, ModelExtra *table) {
    Map map = {.import = import, .surveying = true};
    Survey survey = {{.kind = EXTRA_LIST}, {.kind = EXTRA_LIST}};
    bool ok = parse(&map, text) && each_entity(&map, add_to_survey, &survey);
    const MapEntity *world = ok ? world_of(&map) : NULL;
    *table = (ModelExtra){.kind = EXTRA_TABLE};
    extra_add(table, "keys", world ? map_properties(world) : (ModelExtra){.kind = EXTRA_TABLE});
    extra_add(table, "entities", survey.entities);
    extra_add(table, "liquids", survey.liquids);
    map_free(&map);
    return ok;
}
