// A map's entities, as nodes, lights and settings.
#include "content/map/map.h"

#include "base/heap.h"

#include <string.h>

#define USUAL_LIGHT 300.0

const char *map_value(const MapEntity *entity, const char *key) {
    for (uint32_t i = entity->pairs.count; i-- > 0;) {
        if (strcmp(entity->pairs.items[i].key, key) == 0) return entity->pairs.items[i].value;
    }
    return "";
}

// Gives how many numbers the text is, or 0 if it has anything else, or more than four.
static int numbers_in(const char *text, double numbers[4]) {
    int count = 0;
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t"), count++) {
        double number;
        if (count == 4 || !import_number(&text, &number) || !strchr(" \t", *text) ||
            fabs(number) > IMPORT_LARGEST)
            return 0;
        numbers[count] = number;
    }
    return count;
}

static double number_of(const MapEntity *entity, const char *key, double fallback) {
    double numbers[4];
    return numbers_in(map_value(entity, key), numbers) == 1 ? numbers[0] : fallback;
}

// `words` has a space on either side of each.
static bool is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at + 1, word));) {
        if (at[-1] == ' ' && at[length] == ' ') return true;
    }
    return false;
}

static ModelExtra text_extra(const char *text) {
    return (ModelExtra){.kind = EXTRA_STRING, .string = heap_string(text)};
}

static ModelExtra typed(const char *key, const char *value) {
    if (is_among(key, " spawn name targetname target killtarget map team start model "))
        return text_extra(value);
    if (name_equals(value, "true") || name_equals(value, "false"))
        return (ModelExtra){.kind = EXTRA_BOOLEAN, .number = name_equals(value, "true")};
    double n[4];
    int count = numbers_in(value, n);
    if (count == 1) return (ModelExtra){.kind = EXTRA_NUMBER, .number = n[0]};
    if (count != 3) return text_extra(value);
    return (ModelExtra){.kind = EXTRA_VECTOR, .vector = {(float)n[0], (float)n[1], (float)n[2]}};
}

// A classname cannot hold a colon, so `aggro fgd` writes the type "wolves:wolf" as wolves__wolf.
ModelExtra map_properties(const MapEntity *entity) {
    ModelExtra table = {.kind = EXTRA_TABLE};
    const char *classname = map_value(entity, "classname"), *mark = strstr(classname, "__");
    if (mark && mark > classname && mark[2]) {
        ModelExtra type = text_extra(classname);
        char *colon = type.string + (mark - classname);
        memmove(colon, colon + 1, strlen(colon));
        *colon = ':';
        extra_add(&table, "spawn", type);
    }
    for (uint32_t i = 0; i < entity->pairs.count; i++) {
        const MapPair *pair = &entity->pairs.items[i];
        if (!*pair->value || name_starts(pair->key, "_tb_") ||
            is_among(pair->key, " classname origin angle angles mangle "))
            continue;
        extra_add(&table, pair->key, typed(pair->key, pair->value));
    }
    return table;
}

ModelExtra map_settings(const MapEntity *world) {
    ModelExtra table = map_properties(world);
    double n[4];
    MapPoint sun = {0};
    if (numbers_in(map_value(world, "sun"), n) == 3) {
        sun = (MapPoint){n[0], n[1], n[2]};
    } else if (numbers_in(map_value(world, "_sunlight_mangle"), n) == 3 ||
               numbers_in(map_value(world, "_sun_mangle"), n) == 3) {
        // The yaw and pitch of the way that its light goes.
        double yaw = n[0] * PI / 180, pitch = n[1] * PI / 180;
        sun = (MapPoint){-cos(yaw) * cos(pitch), -sin(yaw) * cos(pitch), -sin(pitch)};
    }
    if (map_dot(sun, sun) > 0)
        extra_add(&table, "sun", (ModelExtra){.kind = EXTRA_VECTOR, .vector = map_direction(sun)});
    return table;
}

// A map's angle 0 faces +X. Its -1 and -2 stand for up and down.
float map_yaw(const MapEntity *entity) {
    double angles[4], angle = number_of(entity, "angle", 0);
    if (angle == -1 || angle == -2) angle = 0;
    if (numbers_in(map_value(entity, "angles"), angles) == 3 && angles[1] != 0) angle = angles[1];
    return (float)remainder(angle + 90, 360);
}

// Exactly 0 for a part that is nearly so, which keeps a door in its plane.
static double snapped(double part) {
    return fabs(part) < 1e-6 ? 0 : part;
}

// `angles` are a pitch, which is positive downwards, a yaw and a roll.
bool map_aim(const MapEntity *entity, MapPoint *direction) {
    double angles[4];
    if (numbers_in(map_value(entity, "angles"), angles) != 3) angles[0] = angles[1] = 0;
    if (angles[0] == 0 && angles[1] == 0) angles[1] = number_of(entity, "angle", 0);
    if (angles[0] == 0 && (angles[1] == -1 || angles[1] == -2))
        angles[0] = angles[1] == -1 ? -90 : 90;
    double pitch = angles[0] * PI / 180, yaw = angles[1] * PI / 180;
    *direction = (MapPoint){snapped(cos(yaw) * cos(pitch)), snapped(sin(yaw) * cos(pitch)),
                            snapped(-sin(pitch))};
    return angles[0] != 0 || angles[1] != 0;
}

// A light's value is how many units it reaches, unless `delay` makes it fade by the inverse square
// or the like. Half-Life gives the colour and the value in one key.
bool map_lamp(const MapEntity *entity, MapLamp *lamp) {
    const char *classname = map_value(entity, "classname");
    if (!name_equals(classname, "light") && !name_starts(classname, "light_")) return false;
    double c[4] = {1, 1, 1, 0};
    bool joined = numbers_in(map_value(entity, "_light"), c) == 4;
    double value =
        joined ? c[3] : number_of(entity, "light", number_of(entity, "_light", USUAL_LIGHT));
    if (!joined && numbers_in(map_value(entity, "_color"), c) != 3) c[0] = c[1] = c[2] = 1;
    if (value <= 0 || number_of(entity, "_sun", 0) != 0) return false;
    Vec3 color = {(float)c[0], (float)c[1], (float)c[2]};
    color = vec3_saturated(vec3_scale(color, vec3_within(color, 1) ? 1 : 1.0f / 255));
    double reach = number_of(entity, "delay", 0) == 0 ? value : 40 * sqrt(value);
    reach /= fmax(number_of(entity, "wait", 1), 0.1);
    *lamp = (MapLamp){color, clampf(sqrtf((float)(value / USUAL_LIGHT)), 0.25f, 2),
                      clampf((float)(reach / MAP_UNITS), 0.01f, 1000)};
    return true;
}

bool map_add_light(const Map *map, const MapEntity *entity) {
    MapLamp lamp;
    Light light;
    if (!map_lamp(entity, &lamp)) return true;
    light.position = map->import->model->nodes.items[map->import->model->nodes.count - 1].position;
    light.color = color_to_linear((Color){lamp.color.x, lamp.color.y, lamp.color.z, 1});
    light.color = vec3_scale(light.color, lamp.strength);
    light.range = lamp.range;
    return import_light(map->import, light);
}

bool map_origin(const MapEntity *entity, Vec3 *position) {
    const char *origin = map_value(entity, "origin");
    double at[4] = {0};
    bool ok = !*origin || numbers_in(origin, at) == 3;
    *position = map_position((MapPoint){at[0], at[1], at[2]});
    return ok;
}

// One made of brushes stands at the middle of their underside.
bool map_add_entity(const Map *map, const MapEntity *entity, ModelExtra properties,
                    const Bounds *bounds) {
    const char *classname = map_value(entity, "classname"), *origin = map_value(entity, "origin");
    const char *name = map_value(entity, "name");
    bool spawns = extra_find(&properties, "spawn");
    if (!*name && spawns) name = map_value(entity, "targetname");
    ModelNode *node = import_node(map->import, *name ? name : classname);
    if (!node) {
        extra_free(&properties);
        return false;
    }
    node->extras = properties;
    node->empty = true;
    node->line = entity->line;
    if (bounds) {
        Vec3 size = vec3_sub(bounds->max, bounds->min);
        node->position = vec3_raised(vec3_flat(bounds_center(*bounds)), bounds->min.y);
        if (spawns)
            extra_add(&node->extras, "box", (ModelExtra){.kind = EXTRA_VECTOR, .vector = size});
    } else if (map_origin(entity, &node->position)) {
        node->yaw = map_yaw(entity);
    } else {
        return import_fail(map->import, entity->line,
                           "the origin of this %.40s must be three numbers, not \"%.40s\"",
                           classname, origin);
    }
    node->rest.translation = node->position;
    node->rest.rotation = quat_from_yaw(node->yaw);
    return true;
}
