// The natives of the debug tools.
#include "bindings/debug/debug_data.h"
#include "bindings/debug/trace.h"
#include "bindings/natives.h"

void open_inspect(lua_State *L) {

    lua_newtable(L);
    open_trace(L);
    open_debug_data(L);
    if (script_of(L)->is_view) {
        open_debug_queries(L);
        open_probes(L);
        open_wireframes(L);
    }
    lua_setfield(L, -2, "inspect");
}
