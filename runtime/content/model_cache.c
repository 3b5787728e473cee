#include "content/model_cache.h"

#include "base/heap.h"
#include "content/load.h"
#include "content/variant/variant.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VARIANTS = 4096 };

static void discard(Model *model) {
    if (model) (model->variant ? variant_free : model_free)(model);
    free(model);
}

static Model *load(const char *path, Origins *origins, Error *error) {
    Model *model = heap_alloc(1, sizeof *model);
    Origins *outer = origins_follow(origins);
    bool ok = model_load(model, path, error);
    origins_follow(outer);
    if (!ok) discard(model);
    return ok ? model : NULL;
}

static Model *make(const Recipe *recipe, Origins *origins) {
    Model *model = heap_alloc(1, sizeof *model);
    Origins *outer = origins_follow(origins);
    recipe_make(recipe, model);
    origins_follow(outer);
    return model;
}

// The count, if it is not there.
static uint32_t index_of(const ModelCache *cache, const char *path) {
    uint32_t index = 0;
    while (index < cache->count && strcmp(cache->items[index].path, path) != 0) index++;
    return index;
}

const char *model_cache_vary(ModelCache *cache, const char *path, const Recipe *recipe,
                             Error *error) {
    char name[PATH_SIZE + 64];
    snprintf(name, sizeof name, "%s#%016" PRIx64, path, recipe_hash(recipe));
    uint32_t index = index_of(cache, name), variants = 0;
    if (index < cache->count) return cache->items[index].path;
    for (uint32_t i = 0; i < cache->count; i++) variants += cache->items[i].recipe != NULL;
    if (variants == MOST_VARIANTS) {
        error_set(error, "a game can have %d variants of its models", MOST_VARIANTS);
        return NULL;
    }
    CachedModel entry = {.path = heap_string(name), .recipe = recipe_copy(recipe), .is_new = true};
    entry.model = make(entry.recipe, &entry.origins);
    array_push(NULL, cache, entry);
    return entry.path;
}

const Model *model_cache_get(ModelCache *cache, const char *path, Error *error) {
    uint32_t index = index_of(cache, path);
    if (index == cache->count) {
        CachedModel entry = {.path = heap_string(path)};
        entry.model = load(path, &entry.origins, error);
        if (!entry.model) entry.problem = heap_string(error->message);
        array_push(NULL, cache, entry);
    }
    const CachedModel *entry = &cache->items[index];
    if (!entry->model) error_set(error, "%s", entry->problem);
    return entry->model;
}

// Their names vouch for their shapes.
static bool look_alike(const Model *a, const Model *b) {
    bool alike = a->images.count == b->images.count && a->vertices.count == b->vertices.count &&
                 memcmp(a->vertices.items, b->vertices.items, // NOLINT(*-memory-comparison)
                        a->vertices.count * sizeof(Vertex)) == 0;
    for (uint32_t i = 0; alike && i < a->images.count; i++)
        alike = image_equal(&a->images.items[i], &b->images.items[i]);
    return alike;
}

void model_cache_keep(ModelCache *cache, const char *name, Model *model) {
    uint32_t index = index_of(cache, name);
    if (index == cache->count) {
        array_push(NULL, cache, (CachedModel){.path = heap_string(name)});
    }
    CachedModel *entry = &cache->items[index];
    if (!entry->model) {
        entry->model = heap_copy(model, sizeof *model);
    } else if (look_alike(entry->model, model)) {
        model_free(model);
    } else {
        model->revision = entry->model->revision + 1;
        model_free(entry->model);
        *entry->model = *model;
    }
    *model = (Model){0};
}

bool model_cache_has(const ModelCache *cache, const char *name) {
    uint32_t index = index_of(cache, name);
    return index < cache->count && cache->items[index].model;
}

NameList model_cache_files_of(const char *path) {
    Origins origins = {0};
    NameList paths = {0};
    discard(load(path, &origins, &(Error){0}));
    for (uint32_t i = 0; i < origins.count; i++) {
        char real[PATH_SIZE];
        if (origins.items[i].hash && files_real(origins.items[i].path, real))
            array_push(NULL, &paths, heap_string(real));
    }
    origins_free(&origins);
    return paths;
}

void model_cache_watch(ModelCache *cache, Watch *watch) {
    for (uint32_t i = 0; i < cache->count; i++) {
        if (!cache->items[i].watched) watch_add_origins(watch, &cache->items[i].origins);
        cache->items[i].watched = true;
    }
}

static void entry_free(CachedModel *entry) {
    discard(entry->model);
    origins_free(&entry->origins);
    recipe_free(entry->recipe);
    free(entry->problem);
    free(entry->path);
}

void model_cache_free(ModelCache *cache) {
    for (uint32_t i = 0; i < cache->count; i++) entry_free(&cache->items[i]);
    array_free(NULL, cache);
}

static void forget_failures(ModelCache *cache) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache->count; i++) {
        if (cache->items[i].model) {
            cache->items[kept++] = cache->items[i];
        } else {
            entry_free(&cache->items[i]);
        }
    }
    cache->count = kept;
}

static void swap(CachedModel *entry) {
    Model model = *entry->model;
    *entry->model = *entry->former;
    *entry->former = model;
    Origins origins = entry->origins;
    entry->origins = entry->former_origins;
    entry->former_origins = origins;
    entry->watched = false;
}

static bool has_new_ingredient(const ModelCache *cache, const Recipe *recipe) {
    bool has = recipe && model_cache_former(cache, recipe->base);
    for (int i = 0; recipe && i < recipe->clip_file_count; i++)
        has |= model_cache_former(cache, recipe->clip_files[i].model) != NULL;
    return has;
}

static bool replace(CachedModel *entry, Error *error) {
    entry->former = entry->recipe ? make(entry->recipe, &entry->former_origins)
                                  : load(entry->path, &entry->former_origins, error);
    if (!entry->former) return false;
    entry->former->revision = entry->model->revision + 1;
    swap(entry);
    return true;
}

bool model_cache_prepare_reload(ModelCache *cache, Error *error) {
    forget_failures(cache);
    for (uint32_t i = 0; i < cache->count; i++) cache->items[i].is_new = false;
    for (uint32_t i = 0; i < cache->count; i++) {
        CachedModel *entry = &cache->items[i];
        bool edited = files_changed(&entry->origins) &&
                      (entry->recipe || files_kind(entry->path) != FILE_MISSING);
        if ((edited || has_new_ingredient(cache, entry->recipe)) && !replace(entry, error))
            return false;
    }
    return true;
}

const Model *model_cache_former(const ModelCache *cache, const Model *model) {
    for (uint32_t i = 0; i < cache->count; i++) {
        if (cache->items[i].model == model) return cache->items[i].former;
    }
    return NULL;
}

// A variant that was first asked for during the reload points into what is now dropped.
static void go_back(ModelCache *cache) {
    for (uint32_t i = 0; i < cache->count; i++) {
        CachedModel *entry = &cache->items[i];
        if (entry->former) {
            swap(entry);
        } else if (entry->is_new && has_new_ingredient(cache, entry->recipe)) {
            replace(entry, &(Error){0});
        }
    }
}

void model_cache_finish_reload(ModelCache *cache, bool keep) {
    if (!keep) go_back(cache);
    for (uint32_t i = 0; i < cache->count; i++) {
        CachedModel *entry = &cache->items[i];
        discard(entry->former);
        entry->former = NULL;
        origins_free(&entry->former_origins);
    }
}
