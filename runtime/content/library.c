#include "content/library.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

static LibraryEntry load(const char *path) {
    LibraryEntry entry = {.path = heap_string(path)};
    Model model = {0};
    Error error;
    if (model_import(&model, path, (Placement){.scale = 1, .rigged = true}, &error)) {
        entry.model = heap_copy(&model, sizeof model);
    } else {
        entry.problem = heap_string(error.message);
        model_free(&model);
    }
    return entry;
}

const Model *library_model(ModelLibrary *library, const char *path, Error *error) {
    uint32_t index = 0;
    while (index < library->count && strcmp(library->items[index].path, path) != 0) index++;
    if (index == library->count) array_push(NULL, library, load(path));
    const LibraryEntry *entry = &library->items[index];
    if (!entry->model) error_set(error, "%s", entry->problem);
    return entry->model;
}

static void entry_free(LibraryEntry *entry) {
    if (entry->model) model_free(entry->model);
    free(entry->model);
    free(entry->problem);
    free(entry->path);
}

void library_forget_failures(ModelLibrary *library) {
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

void library_free(ModelLibrary *library) {
    for (uint32_t i = 0; i < library->count; i++) entry_free(&library->items[i]);
    array_free(NULL, library);
}
