// A list of strings from the command line.
#pragma once

#include <lua.h>

// Paths are as the user typed them.
typedef struct {
    const char *const *items;
    int count;
} Words;

void push_words(lua_State *L, Words words);
// As a field of the table on top of the stack.
void set_words(lua_State *L, const char *key, Words words);
