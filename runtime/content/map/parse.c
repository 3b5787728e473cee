// The text of a map, in the standard format or Valve's 220, with or without Quake 2's flags.
#include "content/map/map.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BRUSHES = 100000, MOST_FACES = 1024, MOST_KEYS = 1024, MOST_TEXTURES = 4096 };
#define LARGEST_NUMBER 1e10

typedef struct {
    Map *map;
    const char *at, *end;
    uint32_t line;
    bool has_patches;
} Parser;

static const char SPACES[] = " \t\n\f\v";

static void skip_to(Parser *p, const char *place) {
    for (; p->at < place; p->at++) p->line += *p->at == '\n';
}

// Moves to the next thing that is not a space or a comment, and gives its first character.
static char peek(Parser *p) {
    for (;;) {
        skip_to(p, p->at + strspn(p->at, SPACES));
        if (p->at[0] == ';' || (p->at[0] == '/' && p->at[1] == '/')) {
            p->at += strcspn(p->at, "\n");
        } else if (p->at[0] == '/' && p->at[1] == '*') {
            const char *end = strstr(p->at + 2, "*/");
            skip_to(p, end ? end + 2 : p->at + strlen(p->at));
        } else {
            return *p->at;
        }
    }
}

static bool unexpected(Parser *p, const char *expected) {
    const Import *import = p->map->import;
    if (peek(p)) {
        size_t length = strcspn(p->at, SPACES);
        return import_fail(import, p->line, "expected %s, not \"%.*s\"", expected,
                           length < 40 ? (int)length : 40, p->at);
    }
    return import_fail(import, p->line, "expected %s, but %s", expected,
                       p->at < p->end ? "this is not text" : "the file ends");
}

static bool accept(Parser *p, char mark) {
    if (peek(p) != mark) return false;
    p->at++;
    return true;
}

static bool expect(Parser *p, char mark) {
    return accept(p, mark) || unexpected(p, (char[]){'"', mark, '"', '\0'});
}

static bool read_numbers(Parser *p, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        peek(p);
        const char *end = p->at;
        if (!import_number(&end, &numbers[i]) || !strchr(" \t\n\f\v()[]}/", *end))
            return unexpected(p, "a number");
        if (fabs(numbers[i]) > LARGEST_NUMBER) return unexpected(p, "a smaller number");
        p->at = end;
    }
    return true;
}

// A backslash escapes a quote, unless that ends the line: a Windows path may end in a backslash.
static bool is_escape(const char *at) {
    return at[0] == '\\' && at[1] == '"' && at[2 + strcspn(at + 2, "\"\n")] == '"';
}

// NULL is a failure.
static char *read_quoted(Parser *p) {
    const char *start = p->at + 1, *end = start;
    while (*end && *end != '"' && *end != '\n') end += is_escape(end) ? 2 : 1;
    if (*end != '"') {
        import_fail(p->map->import, p->line, "a closing quote is missing");
        return NULL;
    }
    char *text = heap_alloc((size_t)(end - start) + 1, 1), *out = text;
    for (const char *at = start; at < end; at++) {
        if (!(at[0] == '\\' && at[1] == '"' && at + 1 < end)) *out++ = *at;
    }
    p->at = end + 1;
    return text;
}

// A texture's name may hold any mark, such as the `{` that starts a fence's.
static char *read_name(Parser *p) {
    if (peek(p) == '"') return read_quoted(p);
    size_t length = strcspn(p->at, SPACES);
    char *name = memcpy(heap_alloc(length + 1, 1), p->at, length);
    p->at += length;
    return name;
}

static bool read_texture(Parser *p, uint32_t *index) {
    Map *map = p->map;
    char *name = read_name(p);
    if (!name) return false;
    *index = 0;
    while (*index < map->textures.count && strcmp(map->textures.items[*index].name, name) != 0)
        ++*index;
    if (*index < map->textures.count) {
        free(name);
        return import_spend(map->import, *index);
    }
    array_push(NULL, &map->textures, (MapTexture){.name = name});
    return map->textures.count <= MOST_TEXTURES ||
           import_fail(map->import, p->line, "a map can have %d textures", MOST_TEXTURES);
}

// The standard format projects along the axis that the face is most square to, and turns about it.
static void project(MapFace *face, double angle) {
    double x = fabs(face->normal.x), y = fabs(face->normal.y), z = fabs(face->normal.z);
    bool flat = z >= fmax(x, y) - 1e-9, along_y = !flat && x >= y - 1e-9;
    MapPoint across = {!along_y, along_y, 0}, up = {0, flat, !flat};
    double c = cos(angle * PI / 180), s = sin(angle * PI / 180);
    face->u.axis = map_add_scaled(map_scale(across, c), up, s);
    face->v.axis = map_add_scaled(map_scale(across, s), up, -c);
}

static bool read_axis(Parser *p, MapAxis *axis) {
    double n[4] = {0};
    bool ok = expect(p, '[') && read_numbers(p, n, 4) && expect(p, ']');
    *axis = (MapAxis){{n[0], n[1], n[2]}, n[3]};
    return ok;
}

static bool read_mapping(Parser *p, MapFace *face) {
    bool valve = peek(p) == '[';
    double n[3] = {0}; // the angle, and the two scales
    bool ok = valve ? read_axis(p, &face->u) && read_axis(p, &face->v)
                    : read_numbers(p, &face->u.shift, 1) && read_numbers(p, &face->v.shift, 1);
    if (!ok || !read_numbers(p, n, 3)) return false;
    if (!valve) project(face, n[0]);
    if (fabs(n[1]) > 1e-6) face->u.axis = map_scale(face->u.axis, 1 / n[1]);
    if (fabs(n[2]) > 1e-6) face->v.axis = map_scale(face->v.axis, 1 / n[2]);
    return true;
}

// Quake 2 and 3 add three numbers. Hexen II adds one that means nothing, and Daikatana six.
static bool read_flags(Parser *p, MapFace *face) {
    double n[6] = {0};
    size_t count = 0;
    for (; count < COUNT_OF(n) && !strchr("(}", peek(p)); count++) {
        if (!read_numbers(p, &n[count], 1)) return false;
    }
    if (count < 3) return true;
    face->contents = (uint32_t)(int64_t)n[0];
    face->flags = (uint32_t)(int64_t)n[1];
    return true;
}

// Three points in a line give no plane, and compilers pass over such a face too.
static bool read_face(Parser *p, MapBrush *brush) {
    MapPoint points[3];
    for (int i = 0; i < 3; i++) {
        double n[3] = {0};
        if (!expect(p, '(') || !read_numbers(p, n, 3) || !expect(p, ')')) return false;
        points[i] = (MapPoint){n[0], n[1], n[2]};
    }
    MapPoint normal = map_cross(map_add_scaled(points[0], points[1], -1),
                                map_add_scaled(points[2], points[1], -1));
    double length = sqrt(map_dot(normal, normal));
    MapFace face = {.normal = map_scale(normal, length > 1e-9 ? 1 / length : 0)};
    face.distance = map_dot(face.normal, points[1]);
    if (!read_texture(p, &face.texture) || !read_mapping(p, &face) || !read_flags(p, &face))
        return false;
    if (length > 1e-9) array_push(NULL, &brush->faces, face);
    return brush->faces.count <= MOST_FACES ||
           import_fail(p->map->import, brush->line, "a brush can have %d faces", MOST_FACES);
}

static bool skip_patch(Parser *p) {
    if (!p->has_patches && !p->map->surveying)
        import_warn(p->map->import, p->line,
                    "its curved patches are left out; build them from brushes");
    p->has_patches = true;
    skip_to(p, p->at + strcspn(p->at, "}"));
    if (!expect(p, '}')) return false;
    return expect(p, '}');
}

static bool read_brush(Parser *p, MapEntity *entity) {
    Map *map = p->map;
    uint32_t line = p->line;
    peek(p);
    if (name_starts(p->at, "patchDef")) return skip_patch(p);
    if (name_starts(p->at, "brushDef"))
        return import_fail(
            map->import, p->line,
            "Aggro cannot read brush primitives (brushDef); save the map as Standard or Valve");
    if (map->brushes.count == MOST_BRUSHES)
        return import_fail(map->import, line, "a map can have %d brushes", MOST_BRUSHES);
    array_push(NULL, &map->brushes, (MapBrush){.line = line});
    entity->brush_count++;
    while (!accept(p, '}')) {
        if (peek(p) != '(') return unexpected(p, "a face, or the \"}\" that ends the brush");
        if (!read_face(p, &map->brushes.items[map->brushes.count - 1])) return false;
    }
    return true;
}

static bool read_pair(Parser *p, MapEntity *entity) {
    MapPair pair = {read_quoted(p), NULL};
    uint32_t line = p->line;
    if (!pair.key) return false;
    if (peek(p) == '"' && p->line == line) {
        pair.value = read_quoted(p);
    } else {
        import_fail(p->map->import, line, "\"%.40s\" needs a value in quotes", pair.key);
    }
    array_push(NULL, &entity->pairs, pair);
    return pair.value &&
           (entity->pairs.count <= MOST_KEYS ||
            import_fail(p->map->import, line, "an entity can have %d keys", MOST_KEYS));
}

static bool read_entity(Parser *p) {
    Map *map = p->map;
    if (!accept(p, '{')) return unexpected(p, "the \"{\" that starts an entity");
    if (map->entities.count == MODEL_MOST_NODES - 1)
        return import_fail(map->import, p->line, "a map can have %d entities",
                           MODEL_MOST_NODES - 1);
    array_push(NULL, &map->entities,
               (MapEntity){.first_brush = map->brushes.count, .line = p->line});
    MapEntity *entity = &map->entities.items[map->entities.count - 1];
    bool ok = true;
    while (ok && !accept(p, '}')) {
        ok = peek(p) == '"' ? read_pair(p, entity)
             : accept(p, '{')
                 ? read_brush(p, entity)
                 : unexpected(p, "a key in quotes, a brush, or the \"}\" that ends the entity");
    }
    return ok;
}

bool map_parse(Map *map, const Bytes *text) {
    Parser parser = {map, text->data, text->data + text->size, 1, false};
    // DOS editors ended a file with Ctrl+Z.
    while (peek(&parser) != '\x1a' && parser.at < parser.end) {
        if (!read_entity(&parser)) return false;
    }
    return true;
}
