// Bounds the work of string.find, match, gmatch and gsub. No hook can interrupt Lua's matcher, so a
// pattern that could backtrack badly first has a dry run here, which counts steps. Results, and
// errors in the pattern itself, still come from Lua.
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
} DryRun;

static bool in_class(unsigned char c, unsigned char name) {
    static const char names[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = name ? strchr(names, tolower(name)) : NULL;
    return found ? (tests[found - names](c) != 0) != (isupper(name) != 0) : c == name;
}

// `item` to `end` is one character, class or set.
static bool item_matches(DryRun *run, const char *item, const char *end, unsigned char c) {
    run->steps_left -= end - item;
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
static const char *item_end(DryRun *run, const char *item) {
    const char *at = item + 1 + (*item == '%');
    if (*item == '[') {
        at += *at == '^';
        do {
            at += 1 + (at < run->pattern_end && *at == '%');
        } while (at < run->pattern_end && *at != ']');
        at++;
    }
    run->malformed = run->malformed || at > run->pattern_end;
    return run->malformed ? NULL : at;
}

static const char *attempt(DryRun *run, const char *at, const char *pattern);

static const char *try_capture(DryRun *run, const char *at, const char *pattern) {
    int index = run->capture_count;
    while (*pattern == ')' && --index >= 0 && run->captures[index].end) continue;
    run->malformed = index < 0 || index == MOST_CAPTURES;
    if (run->malformed) return NULL;
    bool opening = *pattern == '(';
    run->capture_count += opening;
    run->captures[index].end = opening ? NULL : at;
    if (opening) run->captures[index].start = at;
    const char *end = attempt(run, at, pattern + 1);
    if (!end) {
        run->capture_count -= opening;
        run->captures[index].end = NULL;
    }
    return end;
}

static const char *try_repeats(DryRun *run, const char *at, const char *item, const char *end) {
    const char *least = at + (*end == '+'), *most = at, *found = NULL;
    if (*end == '-') {
        while (!(found = attempt(run, most, end + 1)) && run->steps_left > 0 &&
               most < run->text_end && item_matches(run, item, end, (unsigned char)*most))
            most++;
        return found;
    }
    while (most < run->text_end && (*end != '?' || most == at) &&
           item_matches(run, item, end, (unsigned char)*most))
        most++;
    for (ptrdiff_t spare = most - least; !found && spare >= 0; spare--)
        found = attempt(run, least + spare, end + 1);
    return found;
}

static const char *skip_balanced(DryRun *run, const char *at, const char *pair) {
    if (at == run->text_end || *at != pair[0]) return NULL;
    for (int open = 1; ++at < run->text_end; run->steps_left--) {
        open += *at == pair[1] ? -1 : *at == pair[0];
        if (open == 0) return at + 1;
    }
    return NULL;
}

// %b, %f or a reference to a capture. Moves `pattern` past it.
static const char *skip_special(DryRun *run, const char *at, const char **pattern) {
    const char *body = *pattern + 2;
    int index = body[-1] - '1';
    if (body[-1] == 'b' && body + 2 <= run->pattern_end) {
        *pattern = body + 2;
        return skip_balanced(run, at, body);
    }
    if (body[-1] == 'f' && *body == '[' && (*pattern = item_end(run, body))) {
        bool before =
            item_matches(run, body, *pattern, at == run->text ? 0 : (unsigned char)at[-1]);
        return !before && item_matches(run, body, *pattern, (unsigned char)*at) ? at : NULL;
    }
    run->malformed =
        run->malformed || index < 0 || index >= run->capture_count || !run->captures[index].end;
    if (run->malformed) return NULL;
    *pattern = body;
    ptrdiff_t size = run->captures[index].end - run->captures[index].start;
    run->steps_left -= size / 16;
    return run->text_end - at >= size && memcmp(at, run->captures[index].start, (size_t)size) == 0
               ? at + size
               : NULL;
}

static const char *follow(DryRun *run, const char *at, const char *pattern) {
    while (at && pattern < run->pattern_end) {
        if (*pattern == '(' || *pattern == ')') return try_capture(run, at, pattern);
        if (*pattern == '$' && pattern + 1 == run->pattern_end)
            return at == run->text_end ? at : NULL;
        if (*pattern == '%' && pattern[1] && strchr("bf0123456789", pattern[1])) {
            at = skip_special(run, at, &pattern);
            continue;
        }
        const char *end = item_end(run, pattern);
        if (end && end < run->pattern_end && *end && strchr("*+-?", *end))
            return try_repeats(run, at, pattern, end);
        at = end && at < run->text_end && item_matches(run, pattern, end, (unsigned char)*at)
                 ? at + 1
                 : NULL;
        pattern = end;
    }
    return at;
}

// Where a match from `at` ends, or NULL.
static const char *attempt(DryRun *run, const char *at, const char *pattern) {
    if (--run->steps_left <= 0 || run->malformed) return NULL;
    if (run->depth > 2 * DEEPEST)
        run->steps_left = 0; // Lua allows less, but does not count every level
    run->depth++;
    const char *end = follow(run, at, pattern);
    run->depth--;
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

static void check_cost(lua_State *L, Call call) {
    size_t length, size;
    const char *text = luaL_checklstring(L, 1, &length), *pattern = luaL_checklstring(L, 2, &size);
    if (is_surely_cheap(length, pattern, size)) return;
    if (length > LONGEST_TEXT && script_of(L)->depth)
        script_fail(L, "a pattern can search 8 MB of text at once");
    lua_Integer from = call == CALL_GSUB ? 0 : start_of(L, length);
    if (from > (lua_Integer)length) return;
    DryRun run = {.text = text, .text_end = text + length, .pattern_end = pattern + size};
    run.steps_left = MOST_STEPS + STEPS_PER_BYTE * (int64_t)length;
    bool anchored = call != CALL_GMATCH && *pattern == '^';
    for (const char *at = text + from, *last = NULL;
         at <= run.text_end && run.steps_left > 0 && !run.malformed;) {
        run.capture_count = 0;
        const char *end = attempt(&run, at, pattern + anchored);
        if (anchored || (end && call < CALL_GMATCH)) break;
        at = end && end != last ? (last = end) : at + 1;
    }
    if (run.steps_left <= 0)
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
    check_cost(L, call);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// The upvalues of gmatch's iterator. A save can read and set these, unlike the state of Lua's own.
enum { TEXT = 1, PATTERN, OFFSET, ENDS_MATCH, FIND };

// Gives what Lua's `find` does, from that offset on.
static int find_from(lua_State *L, lua_Integer offset) {
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(TEXT));
    lua_pushvalue(L, lua_upvalueindex(PATTERN));
    lua_pushinteger(L, offset + 1);
    return lua_tocfunction(L, lua_upvalueindex(FIND))(L);
}

static int next_match(lua_State *L) {
    lua_Integer offset = lua_tointeger(L, lua_upvalueindex(OFFSET));
    int results = find_from(L, offset);
    bool is_empty_here = results > 1 && lua_tointeger(L, 1 - results) == offset;
    if (is_empty_here && lua_toboolean(L, lua_upvalueindex(ENDS_MATCH)))
        results = find_from(L, offset + 1);
    if (results == 1) return 0;
    lua_Integer start = lua_tointeger(L, -results) - 1, end = lua_tointeger(L, 1 - results);
    luaL_checkstack(L, 1, NULL);
    lua_copy(L, 1 - results, lua_upvalueindex(OFFSET));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(ENDS_MATCH));
    if (results > 2) return results - 2;
    lua_pushlstring(L, lua_tostring(L, 1) + start, (size_t)(end - start));
    return 1;
}

// Upvalue 1 is Lua's own `find`.
static int gmatch(lua_State *L) {
    check_cost(L, CALL_GMATCH);
    lua_Integer offset = start_of(L, lua_rawlen(L, TEXT));
    lua_settop(L, PATTERN);
    if (*lua_tostring(L, PATTERN) == '^') { // here it is no anchor
        lua_pushliteral(L, "%");
        lua_insert(L, PATTERN);
        lua_concat(L, 2);
    }
    lua_pushinteger(L, offset);
    lua_pushboolean(L, false);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, next_match, FIND);
    return 1;
}

static void bound(lua_State *L, const char *name, Call call) {
    lua_getfield(L, -1, name);
    lua_pushinteger(L, call);
    lua_pushcclosure(L, bounded, 2);
    lua_setfield(L, -2, name);
}

void open_patterns(lua_State *L) {
    lua_getglobal(L, "string");
    lua_getfield(L, -1, "find");
    lua_pushcclosure(L, gmatch, 1);
    lua_setfield(L, -2, "gmatch");
    bound(L, "find", CALL_FIND);
    bound(L, "match", CALL_MATCH);
    bound(L, "gsub", CALL_GSUB);
    lua_pop(L, 1);
}
