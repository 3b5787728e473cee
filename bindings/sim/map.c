// The two readings of a map for a level: a survey, from which scripts decide what becomes an actor,
// and then its shape.
#include "content/map/map.h"

#include "base/progress.h"
#include "bindings/host/host.h"
#include "bindings/sim/extras.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/watchdog.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { NAME_SIZE = 32 };

static int push_survey(lua_State *L) {
    push_extra(L, lua_touserdata(L, 1));
    return 1;
}

// survey(path) gives a kernel.Survey.
static int survey(lua_State *L) {
    Error error;
    Import import = {.path = check_string(L, 1, "path"), .error = &error};
    Bytes text;
    ModelExtra table = {0};
    progress_here("level");
    bool ok = files_read(import.path, &text, &error) && map_survey(&import, &text, &table);
    progress_here(NULL);
    watchdog_restart();
    free(text.data);
    lua_pushcfunction(L, push_survey);
    lua_pushlightuserdata(L, &table);
    int status = lua_pcall(L, 1, 1, 0);
    extra_free(&table);
    if (!ok) script_fail(L, "%s", error.message);
    return status == LUA_OK ? 1 : lua_error(L);
}

static bool read_shape(Geometry *draft, const char *path, Cutting *cutting, Error *error) {
    Model model = {.settings.kind = EXTRA_TABLE};
    Import import = {.model = &model, .path = path, .error = error};
    Bytes text;
    bool ok = files_read(path, &text, error) && map_read(&import, &text, cutting) &&
              (model.indices.count || cutting->cutouts.count ||
               error_set(error, "%s has no triangles", path)) &&
              geometry_add_source(draft, path, &model, error);
    free(text.data);
    model_free(&model);
    return ok;
}

static void name_cutout(const Cutout *cutout, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "brushes:%016" PRIx64, cutout->hash);
}

static int push_names(lua_State *L) {
    const Cutting *cutting = lua_touserdata(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; i < cutting->cutouts.count; i++) {
        char name[NAME_SIZE];
        name_cutout(&cutting->cutouts.items[i], name);
        lua_pushstring(L, name);
        lua_rawseti(L, -2, cutting->cutouts.items[i].node);
    }
    return 1;
}

// read(path, fates) makes it ready for `level.mesh`. `fates` has a letter for each entity of the
// survey: Kept, Cut out or Dropped. It gives the name of the model of each that was cut out.
static int read_map(lua_State *L) {
    const char *path = check_string(L, 1, "path"), *fates = check_string(L, 2, "fates");
    Cutting cutting = {0};
    for (; *fates; fates++) {
        Fate fate = *fates == 'C' ? FATE_CUT_OUT : *fates == 'D' ? FATE_DROPPED : FATE_KEPT;
        array_push(NULL, &cutting.fates, fate);
    }
    Error error;
    progress_here("level");
    bool ok = read_shape(&host_of(L)->draft, path, &cutting, &error);
    progress_here(NULL);
    for (uint32_t i = 0; i < cutting.cutouts.count; i++) {
        Cutout *cutout = &cutting.cutouts.items[i];
        char name[NAME_SIZE];
        name_cutout(cutout, name);
        if (ok) model_cache_keep(&world_of(L)->resources->models, name, &cutout->model);
        model_free(&cutout->model);
    }
    watchdog_restart();
    lua_pushcfunction(L, push_names);
    lua_pushlightuserdata(L, &cutting);
    int status = lua_pcall(L, 1, 1, 0);
    array_free(NULL, &cutting.fates);
    array_free(NULL, &cutting.cutouts);
    if (!ok) script_fail(L, "%s", error.message);
    return status == LUA_OK ? 1 : lua_error(L);
}

static int has_model(lua_State *L) {
    const char *name = check_string(L, 1, "name");
    lua_pushboolean(L, name_starts(name, "brushes:") &&
                           model_cache_has(&world_of(L)->resources->models, name));
    return 1;
}

void open_map(lua_State *L) {
    script_module(
        L, "map", "",
        (luaL_Reg[]){
            {"survey", survey}, {"read", read_map}, {"has_model", has_model}, {NULL, NULL}});
}
