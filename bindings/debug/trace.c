// `--trace FILE`: what happens to actors, as one JSON object a line.
#include "base/log.h"
#include "base/text.h"
#include "bindings/debug/openers.h"
#include "bindings/host/host.h"
#include "bindings/json/encode.h"

static const JsonDialect DIALECT = {.replacement = REPLACEMENT_CHARACTER, .cuts = true};

// trace(key, value, ...) writes one line, without the keys whose values are nil.
static int trace_line(lua_State *L) {
    Host *host = host_of(L);
    if (!host->trace.file || host->rerunning) return 0;
    json_t *line = json_pack("{sI}", "tick", (json_int_t)world_of(L)->tick);
    for (int key = 1, top = lua_gettop(L); key < top; key += 2) {
        if (lua_isnil(L, key + 1)) continue;
        json_object_set_new(line, lua_tostring(L, key), encode_json(L, key + 1, &DIALECT));
    }
    if (trace_file_write(&host->trace, line)) return 0;
    Error error;
    trace_file_close(&host->trace, &error);
    log_line("aggro: %s; it stops at tick %lld", error.message, (long long)world_of(L)->tick);
    host->trace.cut_short = true;
    return 0;
}

void open_trace(lua_State *L) {
    if (host_of(L)->trace.file)
        script_module(L, "inspect", "", (luaL_Reg[]){{"trace", trace_line}, {NULL, NULL}});
}
