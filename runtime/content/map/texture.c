// A map's textures: what their names mean, and where their pictures are.
#include "content/map/map.h"

#include "base/hash.h"
#include "base/heap.h"
#include "files/extensions.h"

#include <stdio.h>
#include <string.h>

enum { CONTENTS_LIQUID = 0x38, CONTENTS_CLIP = 0x30000, CONTENTS_ORIGIN = 0x1000000 };
enum { FLAGS_SKY = 0x4, FLAGS_NO_DRAW = 0x280, FLAGS_HINT = 0x100 };
enum { STAND_IN_SIDE = 64, LARGEST_BLOCKY = 128, MOST_NAMED = 5, MOST_WADS_NAMED = 12 };

// What TrenchBroom puts on a face that has not been given a texture.
static const char UNTEXTURED[] = "__TB_empty";

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && !name_equals(name, *names)) names++;
    return *names != NULL;
}

static bool in_folder(const char *name, const char *folder) {
    for (const char *at = name; at; at = strchr(at, '/')) {
        if (name_starts(at += *at == '/', folder)) return true;
    }
    return false;
}

static bool is_clip(const char *leaf) {
    return name_starts(leaf, "clip_") ||
           is_one_of(leaf,
                     (const char *const[]){"clip", "playerclip", "monsterclip", "botclip", NULL});
}

Look map_look(const Map *map, const MapFace *face) {
    static const char *const NOTES[] = {
        "trigger",       "aaatrigger", "hint",   "hintskip",       "origin", "areaportal",
        "clusterportal", "donotenter", "nodrop", "nodrawnonsolid", NULL};
    static const char *const BLANKS[] = {"skip", "nodraw", "caulk", "null", NULL};
    static const char *const SHIELDS[] = {"weapclip", "fullclip", "full_clip", NULL};
    const char *name = map->textures.items[face->texture].name, *leaf = name_leaf(name);
    if (is_one_of(leaf, NOTES) || face->contents & CONTENTS_ORIGIN || face->flags & FLAGS_HINT)
        return LOOK_NONE;
    if ((*leaf && strchr("*#!", *leaf)) || in_folder(name, "liquids/") ||
        face->contents & CONTENTS_LIQUID)
        return LOOK_LIQUID;
    if (is_one_of(leaf, SHIELDS) || name_starts(leaf, "sky") || in_folder(name, "skies/") ||
        face->flags & FLAGS_SKY)
        return LOOK_CLEAR;
    if (is_clip(leaf) || face->contents & CONTENTS_CLIP) return LOOK_CLIP;
    return is_one_of(leaf, BLANKS) || face->flags & FLAGS_NO_DRAW ? LOOK_BLANK : LOOK_PLAIN;
}

const MapFace *map_face_with(const Map *map, const MapBrush *brush, Look look) {
    for (uint32_t i = 0; i < brush->faces.count; i++) {
        if (map_look(map, &brush->faces.items[i]) == look) return &brush->faces.items[i];
    }
    return NULL;
}

// Compilers take such a name as *waterskip for a side of a liquid that is not to be drawn.
bool map_face_shows(const Map *map, const MapFace *face) {
    const char *name = map->textures.items[face->texture].name;
    return face->look == LOOK_PLAIN || (face->look == LOOK_LIQUID && !name_ends(name, "skip"));
}

// No file on Windows can have a liquid's `*` in its name, so tools write `#` for it, or nothing.
static bool find_picture(const char *map_path, const char *name, char relative[PATH_SIZE]) {
    char way[PATH_SIZE], shared[2 * PATH_SIZE], found[PATH_SIZE];
    map_way_to_assets(map_path, way);
    snprintf(shared, sizeof shared, "%stextures/", way);
    const char *const folders[] = {"textures/", "", shared};
    const char *leaf = name_leaf(name), *const marks[] = {"", "#", "*"};
    bool starred = *leaf == '*';
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        for (size_t k = 0; k < (starred ? COUNT_OF(marks) : 1); k++) {
            for (const char *const *ending = content_endings(CONTENT_IMAGE); *ending; ending++) {
                int length = snprintf(relative, PATH_SIZE, "%s%.*s%s%s%s", folders[i],
                                      (int)(leaf - name), name, marks[k], leaf + starred, *ending);
                if (length < PATH_SIZE && import_find(map_path, relative, found)) return true;
            }
        }
    }
    return false;
}

// Quiet squares, a metre across at the usual scale, so that a whole level of them can be read.
static int stand_in_image(Map *map) {
    if (map->stand_in >= 0) return map->stand_in;
    Image image = {.width = STAND_IN_SIDE, .height = STAND_IN_SIDE};
    image.pixels = heap_alloc(image_pixels(&image), 4);
    for (size_t i = 0; i < image_pixels(&image); i++) {
        size_t x = i % STAND_IN_SIDE, y = i / STAND_IN_SIDE, square = STAND_IN_SIDE / 2;
        bool seam = x % square == 0 || y % square == 0, dark = (x / square + y / square) % 2;
        memset(image.pixels + i * 4, seam ? 205 : dark ? 228 : 255, 3);
        image.pixels[i * 4 + 3] = UINT8_MAX;
    }
    array_push(NULL, &map->import->model->images, image);
    return map->stand_in = (int)map->import->model->images.count - 1;
}

// Each name has a colour of its own, so that floors and walls still differ.
static Vec3 stand_in_color(const char *name, bool lava) {
    static const Color COLORS[] = {{0.72f, 0.68f, 0.6f, 1},  {0.58f, 0.64f, 0.7f, 1},
                                   {0.74f, 0.56f, 0.46f, 1}, {0.6f, 0.68f, 0.56f, 1},
                                   {0.66f, 0.66f, 0.66f, 1}, {0.76f, 0.68f, 0.48f, 1},
                                   {0.64f, 0.58f, 0.66f, 1}, {0.52f, 0.66f, 0.66f, 1}};
    if (lava) return color_to_linear((Color){1, 0.42f, 0.1f, 1});
    if (*name_leaf(name) == '*') return color_to_linear((Color){0.25f, 0.5f, 0.75f, 1});
    return color_to_linear(COLORS[hash_bytes(HASH_START, name, strlen(name)) % COUNT_OF(COLORS)]);
}

static bool has_holes(const Image *image) {
    for (size_t i = 0; i < image_pixels(image); i++) {
        if (image->pixels[i * 4 + 3] < 128) return true;
    }
    return false;
}

static int add_image(Import *import, Image image) {
    import->pixels += image_pixels(&image);
    image.sampler.blocky = true;
    array_push(NULL, &import->model->images, image);
    return (int)import->model->images.count - 1;
}

static void add_wad_images(Map *map, const WadTexture *packed, Material *material) {
    if (!packed->palette && !map->wads.palette) {
        map->wads.palette_missed = true;
        return;
    }
    if (map->import->pixels > MODEL_MOST_PIXELS) return;
    material->image = add_image(map->import, wad_image(packed, map->wads.palette));
    Image glow = wad_glow(packed, map->wads.palette);
    if (!glow.pixels) return;
    material->glow_image = add_image(map->import, glow);
    material->glow = vec3_of(1, 1, 1);
}

static int add_picture(Import *import, const char *relative) {
    int index = import_image_file(import, import->path, relative);
    Image *image = &import->model->images.items[index];
    image->sampler.blocky = image->width <= LARGEST_BLOCKY && image->height <= LARGEST_BLOCKY;
    return index;
}

// A picture's file replaces a WAD's texture of that name, and covers as much as it did.
const MapTexture *map_texture(Map *map, uint32_t index) {
    MapTexture *texture = &map->textures.items[index];
    if (texture->ready) return texture;
    Import *import = map->import;
    const char *leaf = name_leaf(texture->name);
    char relative[PATH_SIZE];
    WadTexture packed;
    bool in_wad = wad_files_find(&map->wads, import, leaf, &packed);
    Material material = PLAIN_MATERIAL;
    material.unlit = *leaf && strchr("*#!", *leaf) && name_starts(leaf + 1, "lava");
    if (find_picture(import->path, texture->name, relative)) {
        material.image = add_picture(import, relative);
    } else if (in_wad) {
        add_wad_images(map, &packed, &material);
    }
    bool found = material.image >= 0;
    if (!found) material.image = stand_in_image(map);
    const Image *image = &import->model->images.items[material.image];
    if (has_holes(image)) {
        material.alpha = ALPHA_MASK;
        material.cutoff = 0.5f;
    }
    *texture = (MapTexture){.name = texture->name,
                            .ready = true,
                            .missing = !found && !in_wad && strcmp(texture->name, UNTEXTURED) != 0,
                            .material = material,
                            .color = found ? vec3_of(1, 1, 1)
                                           : stand_in_color(texture->name, material.unlit),
                            .width = (float)(found && in_wad ? packed.width : image->width),
                            .height = (float)(found && in_wad ? packed.height : image->height)};
    return texture;
}

// `count` includes this one.
static void list_name(Error *list, uint32_t count, uint32_t most, const char *name) {
    if (count > most + 1) return;
    error_set(list, "%s%s%.40s", list->message, count > 1 ? ", " : "", count > most ? "..." : name);
}

// A missing WAD matters only if a texture is missing too.
void map_warn_of_textures(const Map *map) {
    if (map->wads.palette_missed)
        import_warn(map->import, 0,
                    "its WAD2 textures need their game's palette; put palette.lmp beside the map, "
                    "or in assets/gfx/");
    Error names = {""}, wads = {""};
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->textures.count; i++) {
        const MapTexture *texture = &map->textures.items[i];
        if (texture->missing) list_name(&names, ++count, MOST_NAMED, texture->name);
    }
    if (!count) return;
    for (uint32_t i = 0; i < map->wads.missing.count; i++)
        list_name(&wads, i + 1, MOST_WADS_NAMED, map->wads.missing.items[i]);
    Error advice = {"put each in assets/textures/ or beside the map, as PNG, JPEG or TGA"};
    if (wads.message[0])
        error_set(&advice, "put %s in assets/textures/ or beside the map", wads.message);
    import_warn(map->import, 0, "%u %s missing (%s); %s", count,
                count == 1 ? "texture is" : "textures are", names.message, advice.message);
}
