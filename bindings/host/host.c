#include "bindings/host/host.h"

#include "base/heap.h"
#include "base/log.h"
#include "bindings/vm/watchdog.h"

#include <stdlib.h>
#include <string.h>

void host_free(Host *host) {
    mounts_clear();
    origins_free(&host->level_origins);
    origins_free(&host->draft_origins);
    names_free(&host->mod_folders);
    names_free(&host->last_listed);
    free(host->last_read.data);
    geometry_free(&host->draft);
    level_free(host->next_level);
}

bool host_mount(Host *host, const char *folder, const char *name, Error *error) {
    if (!mounts_add(folder, name, error)) return false;
    for (uint32_t i = 0; i < host->mod_folders.count; i++) {
        if (strcmp(host->mod_folders.items[i], folder) == 0) return true;
    }
    array_push(NULL, &host->mod_folders, heap_string(folder));
    return true;
}

const Model *host_model(lua_State *L, const char *path, Error *error) {
    ModelCache *models = &world_of(L)->resources->models;
    uint32_t known = models->count;
    const Model *model = model_cache_get(models, path, error);
    if (model && models->count != known) watchdog_restart();
    return model;
}

const char *host_vary_model(lua_State *L, const char *path, const Recipe *recipe, Error *error) {
    ModelCache *models = &world_of(L)->resources->models;
    uint32_t known = models->count;
    const char *name = model_cache_vary(models, path, recipe, error);
    if (models->count != known) watchdog_restart();
    return name;
}

Viewpoint host_viewpoint(const Host *host) {
    const Window *window = host->window;
    return camera_place(&host->frame.camera, host->simulation->world, host->blend,
                        window->width > 0 ? window->width : 1,
                        window->height > 0 ? window->height : 1);
}

static int native_log(lua_State *L) {
    if (!host_of(L)->rerunning) log_line("%s", luaL_checkstring(L, 1));
    return 0;
}

void open_host(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"log", native_log}, {NULL, NULL}});
    lua_pushboolean(L, host_of(L)->dev);
    lua_setfield(L, -2, "dev");
}
