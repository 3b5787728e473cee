#include "bindings/vm/errors.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool script_is_kernel(const lua_Debug *frame) {
    return strncmp(frame->source, KERNEL_PREFIX, strlen(KERNEL_PREFIX)) == 0;
}

const char *script_file_of(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

int script_caller(lua_State *L, int level, lua_Debug *frame) {
    for (; lua_getstack(L, level, frame); level++) {
        lua_getinfo(L, "Sl", frame);
        if (frame->currentline > 0 && !script_is_kernel(frame)) return level;
    }
    return -1;
}

void script_fail(lua_State *L, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    lua_Debug frame;
    if (script_caller(L, 0, &frame) >= 0) {
        lua_pushfstring(L, "%s:%d: %s", script_file_of(&frame), frame.currentline, text);
    } else {
        lua_pushstring(L, text);
    }
    lua_error(L);
    abort();
}
