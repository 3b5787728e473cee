// Saving and loading from the view, and the redaction of what is written for others.
#include "app/natives/openers.h"
#include "app/replay/redaction.h"
#include "app/session/session.h"
#include "bindings/vm/arguments.h"
#include "files/host/redact.h"

#include <string.h>

// These two are the view's. Each gives nothing, or the reason why it failed.
static int saves_save_game(lua_State *L) {
    Error error;
    if (game_save(&session_of(L)->game, check_string(L, 1, "path"), &error)) return 0;
    lua_pushstring(L, error.message);
    return 1;
}

static int saves_load_game(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    Error error;
    if (session_change(session_of(L), CHANGE_LOAD, bytes, size, &error)) return 0;
    lua_pushstring(L, error.message);
    return 1;
}

// redact(bytes, how) gives them as `redact_all`, `redact_undo` or `redact_save` leaves them.
static int files_redact(lua_State *L) {
    static const char *const ways[] = {"all", "undo", "save", NULL};
    static void (*const changes[])(char *, size_t) = {redact_all, redact_undo, redact_save};
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    int way = luaL_checkoption(L, 2, NULL, ways);
    luaL_Buffer buffer;
    changes[way](memcpy(luaL_buffinitsize(L, &buffer, size), bytes, size), size);
    luaL_pushresultsize(&buffer, size);
    return 1;
}

void open_saving(lua_State *L) {
    script_module(
        L, "saves", "saves.",
        (luaL_Reg[]){{"save_game", saves_save_game}, {"load_game", saves_load_game}, {NULL, NULL}});
    script_module(L, "files", "", (luaL_Reg[]){{"redact", files_redact}, {NULL, NULL}});
}
