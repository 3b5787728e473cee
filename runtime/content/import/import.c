#include "content/import/import.h"

#include "base/heap.h"
#include "base/log.h"
#include "base/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_WORK UINT64_C(1000000000)

static void describe(Error *out, const char *path, uint32_t line, const char *format,
                     va_list arguments) {
    char text[sizeof out->message];
    vsnprintf(text, sizeof text, format, arguments);
    line ? error_set(out, "%s:%u: %s", path, line, text) : error_set(out, "%s: %s", path, text);
}

bool import_fail(const Import *import, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(import->error, import->path, line, format, arguments);
    va_end(arguments);
    return false;
}

void import_warn(const Import *import, uint32_t line, const char *format, ...) {
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(&warning, import->path, line, format, arguments);
    va_end(arguments);
    log_line("warning: %s", warning.message);
}

bool import_spend(Import *import, uint64_t work) {
    if (!name_ends(import->path, ".obj")) progress_report(0, 0); // its reader knows how far it is
    import->work += work;
    return import->work <= MOST_WORK ||
           import_fail(import, 0, "it is too intricate to read; split it into several files");
}

bool import_room(const Import *import, uint64_t vertices, uint64_t triangles) {
    return model_has_room(import->model, vertices, triangles, import->error) ||
           import_fail(import, 0, "%s", import->error->message);
}

ModelNode *import_node(const Import *import, const char *name) {
    Model *model = import->model;
    if (model->nodes.count == MODEL_MOST_NODES) {
        import_fail(import, 0, "it has more than %d nodes", MODEL_MOST_NODES);
        return NULL;
    }
    ModelNode node = {.name = heap_string(name),
                      .extras.kind = EXTRA_TABLE,
                      .end = model->nodes.count + 1,
                      .rest = {.rotation.w = 1, .scale = {1, 1, 1}}};
    array_push(NULL, &model->nodes, node);
    model->nodes.items[0].end = model->nodes.count;
    return &model->nodes.items[model->nodes.count - 1];
}

bool import_light(const Import *import, Light light) {
    if (import->model->lights.count == MODEL_MOST_LIGHTS)
        return import_fail(import, 0, "it has more than %d lights", MODEL_MOST_LIGHTS);
    array_push(NULL, &import->model->lights, light);
    return true;
}

void extra_add(ModelExtra *table, const char *key, ModelExtra member) {
    member.key = heap_string(key);
    array_push(NULL, &table->members, member);
}

// The last of a name wins, as it does once they are in a Lua table.
const ModelExtra *extra_find(const ModelExtra *table, const char *key) {
    for (uint32_t i = table->members.count; i-- > 0;) {
        if (strcmp(table->members.items[i].key, key) == 0) return &table->members.items[i];
    }
    return NULL;
}

static bool is_denied(const ModelExtra *properties, const char *key) {
    const ModelExtra *extra = extra_find(properties, key);
    return extra && (extra->kind == EXTRA_BOOLEAN || extra->kind == EXTRA_NUMBER) &&
           extra->number == 0;
}

Material material_marked(Material material, const ModelExtra *properties) {
    material.intangible |= is_denied(properties, "solid");
    material.invisible |= is_denied(properties, "visible");
    return material;
}
