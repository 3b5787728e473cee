// Bounds the work of string.find, match, gmatch and gsub. No hook can interrupt Lua's matcher, so a
// pattern that could backtrack badly is first rehearsed here, counting steps. Results, and errors
// in the pattern itself, still come from Lua.
#include "bindings/stdlib/openers.h"
#include "bindings/vm/arguments.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_TEXT = 8 << 20,
    MOST_STEPS = 20000000,
    STEPS_PER_BYTE = 8,
    DEEPEST = 200,
    MOST_CAPTURES = 32
};

typedef struct {
    const char *text, *text_end, *pattern_end;
    int64_t steps_left;
    bool malformed;
    int depth, capture_count;
    struct {
        const char *start, *end; // no end while it is open
    } captures[MOST_CAPTURES];
} Rehearsal;

static bool in_class(unsigned char c, unsigned char name) {
    static const char names[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = name ? strchr(names, tolower(name)) : NULL;
    return found ? (tests[found - names](c) != 0) != (isupper(name) != 0) : c == name;
}

// `item` to `end` is one character, class or set.
static bool item_takes(Rehearsal *r, const char *item, const char *end, unsigned char c) {
    r->steps_left -= end - item;
    if (*item == '%') return in_class(c, (unsigned char)item[1]);
    if (*item != '[') return *item == '.' || (unsigned char)*item == c;
    bool negated = item[1] == '^', found = false;
    for (const unsigned char *at = (const unsigned char *)item + 1 + negated,
                             *last = (const unsigned char *)end - 1;
         !found && at < last;) {
        bool is_range = *at != '%' && at[1] == '-' && at + 2 < last;
        found = *at == '%' ? in_class(c, at[1]) : c >= at[0] && c <= at[is_range ? 2 : 0];
        at += is_range ? 3 : 1 + (*at == '%');
    }
    return found != negated;
}

// NULL if the pattern ends inside the item.
static const char *item_end(Rehearsal *r, const char *item) {
    const char *at = item + 1 + (*item == '%');
    if (*item == '[') {
        at += *at == '^';
        do {
            at += 1 + (at < r->pattern_end && *at == '%');
        } while (at < r->pattern_end && *at != ']');
        at++;
    }
    r->malformed = r->malformed || at > r->pattern_end;
    return r->malformed ? NULL : at;
}

static const char *attempt(Rehearsal *r, const char *at, const char *pattern);

static const char *try_capture(Rehearsal *r, const char *at, const char *pattern) {
    int index = r->capture_count;
    while (*pattern == ')' && --index >= 0 && r->captures[index].end) continue;
    r->malformed = index < 0 || index == MOST_CAPTURES;
    if (r->malformed) return NULL;
    bool opening = *pattern == '(';
    r->capture_count += opening;
    r->captures[index].end = opening ? NULL : at;
    if (opening) r->captures[index].start = at;
    const char *end = attempt(r, at, pattern + 1);
    if (!end) r->capture_count -= opening, r->captures[index].end = NULL;
    return end;
}

static const char *try_repeats(Rehearsal *r, const char *at, const char *item, const char *end) {
    const char *least = at + (*end == '+'), *most = at, *found = NULL;
    if (*end == '-') {
        while (!(found = attempt(r, most, end + 1)) && r->steps_left > 0 && most < r->text_end &&
               item_takes(r, item, end, (unsigned char)*most))
            most++;
        return found;
    }
    while (most < r->text_end && (*end != '?' || most == at) &&
           item_takes(r, item, end, (unsigned char)*most))
        most++;
    for (ptrdiff_t spare = most - least; !found && spare >= 0; spare--)
        found = attempt(r, least + spare, end + 1);
    return found;
}

static const char *skip_balanced(Rehearsal *r, const char *at, const char *pair) {
    if (at == r->text_end || *at != pair[0]) return NULL;
    for (int open = 1; ++at < r->text_end; r->steps_left--) {
        open += *at == pair[1] ? -1 : *at == pair[0];
        if (open == 0) return at + 1;
    }
    return NULL;
}

// %b, %f or a reference to a capture. Moves `pattern` past it.
static const char *skip_special(Rehearsal *r, const char *at, const char **pattern) {
    const char *body = *pattern + 2;
    int index = body[-1] - '1';
    if (body[-1] == 'b' && body + 2 <= r->pattern_end) {
        *pattern = body + 2;
        return skip_balanced(r, at, body);
    }
    if (body[-1] == 'f' && *body == '[' && (*pattern = item_end(r, body))) {
        bool before = item_takes(r, body, *pattern, at == r->text ? 0 : (unsigned char)at[-1]);
        return !before && item_takes(r, body, *pattern, (unsigned char)*at) ? at : NULL;
    }
    r->malformed =
        r->malformed || index < 0 || index >= r->capture_count || !r->captures[index].end;
    if (r->malformed) return NULL;
    *pattern = body;
    ptrdiff_t size = r->captures[index].end - r->captures[index].start;
    r->steps_left -= size / 16;
    return r->text_end - at >= size && memcmp(at, r->captures[index].start, (size_t)size) == 0
               ? at + size
               : NULL;
}

static const char *follow(Rehearsal *r, const char *at, const char *pattern) {
    while (at && pattern < r->pattern_end) {
        if (*pattern == '(' || *pattern == ')') return try_capture(r, at, pattern);
        if (*pattern == '$' && pattern + 1 == r->pattern_end) return at == r->text_end ? at : NULL;
        if (*pattern == '%' && pattern[1] && strchr("bf0123456789", pattern[1])) {
            at = skip_special(r, at, &pattern);
            continue;
        }
        const char *end = item_end(r, pattern);
        if (end && end < r->pattern_end && *end && strchr("*+-?", *end))
            return try_repeats(r, at, pattern, end);
        at = end && at < r->text_end && item_takes(r, pattern, end, (unsigned char)*at) ? at + 1
                                                                                        : NULL;
        pattern = end;
    }
    return at;
}

// Where a match from `at` ends, or NULL.
static const char *attempt(Rehearsal *r, const char *at, const char *pattern) {
    if (--r->steps_left <= 0 || r->malformed) return NULL;
    if (r->depth > 2 * DEEPEST)
        r->steps_left = 0; // Lua allows less, but does not count every level
    r->depth++;
    const char *end = follow(r, at, pattern);
    r->depth--;
    return end;
}

// Each repeat, and the search for a start, can multiply the work by the text's length.
static bool is_surely_cheap(size_t length, const char *pattern, size_t size) {
    double bound = ((double)length + 1) * ((double)size + 1);
    for (size_t i = 0; i < size && bound < MOST_STEPS; i++) {
        if (pattern[i] && strchr("*+-?", pattern[i])) bound *= (double)length + 1;
        if (pattern[i] == '%' && (pattern[i + 1] == 'b' || isdigit((unsigned char)pattern[i + 1])))
            bound *= (double)length + 1;
    }
    return bound < MOST_STEPS;
}

typedef enum { CALL_FIND, CALL_MATCH, CALL_GMATCH, CALL_GSUB } Call;

// Argument 3, counted from 0.
static lua_Integer start_of(lua_State *L, size_t length) {
    lua_Integer from = luaL_optinteger(L, 3, 1);
    if (from >= 0) return from ? from - 1 : 0;
    return from < -(lua_Integer)length ? 0 : (lua_Integer)length + from;
}

static void rehearse(lua_State *L, Call call) {
    size_t length, size;
    const char *text = luaL_checklstring(L, 1, &length), *pattern = luaL_checklstring(L, 2, &size);
    if (is_surely_cheap(length, pattern, size)) return;
    if (length > LONGEST_TEXT && script_of(L)->depth)
        script_fail(L, "a pattern can search 8 MB of text at once");
    lua_Integer from = call == CALL_GSUB ? 0 : start_of(L, length);
    if (from > (lua_Integer)length) return;
    Rehearsal r = {.text = text, .text_end = text + length, .pattern_end = pattern + size};
    r.steps_left = MOST_STEPS + STEPS_PER_BYTE * (int64_t)length;
    bool anchored = call != CALL_GMATCH && *pattern == '^';
    for (const char *at = text + from, *last = NULL;
         at <= r.text_end && r.steps_left > 0 && !r.malformed;) {
        r.capture_count = 0;
        const char *end = attempt(&r, at, pattern + anchored);
        if (anchored || (end && call < CALL_GMATCH)) break;
        at = end && end != last ? (last = end) : at + 1;
    }
    if (r.steps_left <= 0)
        script_fail(
            L, "this pattern backtracks too much on this text; use fewer or narrower wildcards");
}

// Lua's own plain search may take the product of the two lengths. This takes their sum.
static int find_plain(lua_State *L) {
    size_t length, size;
    const char *text = luaL_checklstring(L, 1, &length), *part = luaL_checklstring(L, 2, &size);
    lua_Integer from = start_of(L, length);
    const char *found =
        from > (lua_Integer)length ? NULL : memmem(text + from, length - (size_t)from, part, size);
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, found - text + 1);
    lua_pushinteger(L, found - text + (lua_Integer)size);
    return 2;
}

// Upvalue 1 is Lua's own function, which has no upvalues and so can run in this frame.
static int bounded(lua_State *L) {
    Call call = (Call)lua_tointeger(L, lua_upvalueindex(2));
    if (call == CALL_FIND && lua_toboolean(L, 4)) return find_plain(L);
    rehearse(L, call);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void open_patterns(lua_State *L) {
    static const char *const names[] = {"find", "match", "gmatch", "gsub"};
    lua_getglobal(L, "string");
    for (Call call = CALL_FIND; call <= CALL_GSUB; call++) {
        lua_getfield(L, -1, names[call]);
        lua_pushinteger(L, call);
        lua_pushcclosure(L, bounded, 2);
        lua_setfield(L, -2, names[call]);
    }
    lua_pop(L, 1);
}
