// Which files the level was made from, so that it can be reloaded when one of them changes.
#include "bindings/host/host.h"
#include "bindings/sim/openers.h"
#include "sim/refit.h"

// follow(true) starts to note what a level is being made from, and follow(false) stops.
static int origins_follow_draft(lua_State *L) {
    Origins *draft = &host_of(L)->draft_origins;
    if (lua_toboolean(L, 1)) origins_free(draft);
    origins_follow(lua_toboolean(L, 1) ? draft : NULL);
    return 0;
}

// The draft has become the level.
static int origins_keep_draft(lua_State *L) {
    Host *host = host_of(L);
    origins_free(&host->level_origins);
    host->level_origins = host->draft_origins;
    host->draft_origins = (Origins){0};
    return 0;
}

static int origins_level_changed(lua_State *L) {
    lua_pushboolean(L, files_changed(&host_of(L)->level_origins));
    return 1;
}

// As `level.enter`, but everyone stays.
static int origins_refit_level(lua_State *L) {
    Host *host = host_of(L);
    refit_level(world_of(L), host->next_level);
    host->next_level = NULL;
    return 0;
}

void open_origins(lua_State *L) {
    script_module(L, "origins", "",
                  (luaL_Reg[]){{"follow", origins_follow_draft},
                               {"keep", origins_keep_draft},
                               {"changed", origins_level_changed},
                               {"refit", origins_refit_level},
                               {NULL, NULL}});
}
