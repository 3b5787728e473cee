#include "content/model_cache.h"

#include "base/heap.h"
#include "content/load.h"

#include <stdlib.h>
#include <string.h>

static void discard(Model *model) {
    if (model) model_free(model);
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

const Model *model_cache_get(ModelCache *library, const char *path, Error *error) {
    uint32_t index = 0;
    while (index < library->count && strcmp(library->items[index].path, path) != 0) index++;
    if (index == library->count) {
        LibraryEntry entry = {.path = heap_string(path)};
        entry.model = load(path, &entry.origins, error);
        if (!entry.model) entry.problem = heap_string(error->message);
        array_push(NULL, library, entry);
    }
    const LibraryEntry *entry = &library->items[index];
    if (!entry->model) error_set(error, "%s", entry->problem);
    return entry->model;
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

void model_cache_watch(ModelCache *library, Watch *watch) {
    for (uint32_t i = 0; i < library->count; i++) {
        if (!library->items[i].watched) watch_add_origins(watch, &library->items[i].origins);
        library->items[i].watched = true;
    }
}

static void entry_free(LibraryEntry *entry) {
    discard(entry->model);
    origins_free(&entry->origins);
    free(entry->problem);
    free(entry->path);
}

void model_cache_free(ModelCache *library) {
    for (uint32_t i = 0; i < library->count; i++) entry_free(&library->items[i]);
    array_free(NULL, library);
}

static void forget_failures(ModelCache *library) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < library->count; i++) {
        if (library->items[i].model) {
            library->items[kept++] = library->items[i];
        } else {
            entry_free(&library->items[i]);
        }
    }
    library->count = kept;
}

static void swap(LibraryEntry *entry) {
    Model model = *entry->model;
    *entry->model = *entry->former;
    *entry->former = model;
    Origins origins = entry->origins;
    entry->origins = entry->former_origins;
    entry->former_origins = origins;
    entry->watched = false;
}

bool model_cache_prepare_reload(ModelCache *library, Error *error) {
    forget_failures(library);
    for (uint32_t i = 0; i < library->count; i++) {
        LibraryEntry *entry = &library->items[i];
        if (!files_changed(&entry->origins) || files_kind(entry->path) == FILE_MISSING) continue;
        entry->former = load(entry->path, &entry->former_origins, error);
        if (!entry->former) return false;
        entry->former->revision = entry->model->revision + 1;
        swap(entry);
    }
    return true;
}

const Model *model_cache_former(const ModelCache *library, const Model *model) {
    for (uint32_t i = 0; i < library->count; i++) {
        if (library->items[i].model == model) return library->items[i].former;
    }
    return NULL;
}

void model_cache_finish_reload(ModelCache *library, bool keep) {
    for (uint32_t i = 0; i < library->count; i++) {
        LibraryEntry *entry = &library->items[i];
        if (entry->former && !keep) swap(entry);
        discard(entry->former);
        entry->former = NULL;
        origins_free(&entry->former_origins);
    }
}
