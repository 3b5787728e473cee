#include "app/command_line/tool.h"

#include "bindings/vm/fields.h"

static bool call_tool(Script *simulation, const ToolRequest *request, bool *good, Error *error) {
    lua_State *L = simulation->L;
    if (request->open) {
        lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        lua_getfield(L, -1, "kernel.native");
        request->open(L);
        lua_pop(L, 2);
    }
    lua_pushstring(L, request->module);
    lua_newtable(L);
    set_words(L, "operands", request->operands);
    set_words(L, "filters", request->filters);
    set_text(L, "output", request->output);
    if (!script_call(simulation, "run_tool", 2, 1, error)) return false;
    *good = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return true;
}

static bool run_in(Session *session, const ToolRequest *request, bool *good, Error *error) {
    bool drives = request->replayed_as != CHANGE_NONE;
    if (drives && !session_begin_driver(session, request->replayed_as, error)) return false;
    bool ok = call_tool(session->game.host.simulation, request, good, error);
    if (drives) session_end_driver(session);
    return ok;
}

bool tool_run(const GameOptions *options, const ToolRequest *request, bool *good, Error *error) {
    Session *session = session_open(options, error);
    bool ok = session && run_in(session, request, good, error);
    session_close(session);
    return ok;
}

int tool_command(const GameOptions *options, const ToolRequest *request) {
    Error error;
    bool good = false;
    int status = command_finish(NULL, tool_run(options, request, &good, &error), &error);
    return good ? status : STATUS_FAILED;
}
