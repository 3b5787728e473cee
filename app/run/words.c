#include "app/run/words.h"

void push_words(lua_State *L, Words words) {
    lua_createtable(L, words.count, 0);
    for (int i = 0; i < words.count; i++) {
        lua_pushstring(L, words.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void set_words(lua_State *L, const char *key, Words words) {
    push_words(L, words);
    lua_setfield(L, -2, key);
}
