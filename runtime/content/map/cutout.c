#include "content/map/cutout.h"

#include "base/hash.h"
#include "base/heap.h"
#include "content/map/blocks.h"

#include <stdlib.h>

// Of all that the map says of its looks, and not of the pictures, which may be missing.
static uint64_t hash_brush(const Map *map, const MapBrush *brush, uint64_t hash) {
    for (uint32_t i = 0; i < brush->faces.count; i++) {
        const MapFace *face = &brush->faces.items[i];
        const char *name = map->textures.items[face->texture].name;
        hash = hash_bytes(hash, name, strlen(name));
        hash = hash_value(hash_value(hash_u64(hash, face->look), face->u), face->v);
        hash = hash_bytes(hash, face->winding.items, face->winding.count * sizeof(MapPoint));
    }
    return hash;
}

// `copies` has, for each of the map's images, 1 more than the index of the cutout's copy.
static bool copy_image(Import *import, Model *model, int *copies, int *index) {
    if (*index < 0) return true;
    if (!copies[*index]) {
        Image image = import->model->images.items[*index];
        import->pixels += image_pixels(&image);
        if (import->pixels > MODEL_MOST_PIXELS)
            return import_fail(import, 0, "its actors' textures would have over %d pixels",
                               MODEL_MOST_PIXELS);
        image.pixels = heap_copy(image.pixels, 4 * image_pixels(&image));
        array_push(NULL, &model->images, image);
        copies[*index] = (int)model->images.count;
    }
    *index = copies[*index] - 1;
    return true;
}

static bool copy_images(Import *import, Model *model) {
    int *copies = heap_alloc(import->model->images.count, sizeof *copies);
    bool ok = true;
    for (uint32_t i = 0; ok && i < model->parts.count; i++) {
        Material *material = &model->parts.items[i].material;
        ok = copy_image(import, model, copies, &material->image) &&
             copy_image(import, model, copies, &material->glow_image);
    }
    free(copies);
    return ok;
}

static void move_into(Model *model, Block block) {
    Quat back = quat_from_yaw(-block.yaw);
    for (uint32_t i = 0; i < model->vertices.count; i++) {
        Vertex *vertex = &model->vertices.items[i];
        vertex->position = quat_rotate(back, vec3_sub(vertex->position, block.position));
        vertex->normal = quat_rotate(back, vertex->normal);
    }
}

bool cutout_add(Map *map, const MapEntity *entity, uint32_t node) {
    Import *import = map->import;
    MapBrush *brushes = map->brushes.items + entity->first_brush;
    Cutout cutout = {.node = node, .hash = HASH_START};
    Model *level = import->model;
    import->model = &cutout.model;
    bool ok = import_node(import, "brushes") &&
              map_add_faces(map, entity->first_brush, entity->brush_count, false);
    import->model = level;
    ok = ok && copy_images(import, &cutout.model);
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        cutout.hash = hash_brush(map, &brushes[i], cutout.hash);
        brushes[i].in_level = false;
    }
    if (!ok || !cutout.model.indices.count) {
        model_free(&cutout.model);
        return ok;
    }
    move_into(&cutout.model, block_around(brushes, entity->brush_count));
    model_group_parts(&cutout.model);
    array_push(NULL, &map->cutting->cutouts, cutout);
    return true;
}
