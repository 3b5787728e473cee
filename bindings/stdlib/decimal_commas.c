// Finds a decimal comma where Lua would drop what follows it: `{ speed = 1,5 }`, `x = 1,5` and
// `self:wait(1,5)`. Compiled code has lost the spacing that tells these from a list, so this reads
// the text, which must already have compiled.

#include "bindings/stdlib/openers.h"
#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { DEEPEST = 512 }; // more than Lua compiles

typedef struct {
    const char *at, *end;
} Token;

// What is inside one pair of brackets, or one block.
typedef struct {
    bool is_table, is_for;
    int room;      // how many values are taken here, or 0 for any number
    int commas;    // so far in this list
    Token suspect; // digits, a comma and digits
} Scope;

// Those whose last argument is a number.
static const struct {
    const char *call;
    int arguments;
} METHODS[] = {{"self:wait", 1}, {"self:wait_until", 2}, {"self:wait_event", 2},
               {"self:heal", 1}, {"self:move", 2},       {"self:move_to", 2},
               {"self:set", 2},  {"self:emit", 3},       {"self:can_strike", 2}};

static bool is_letter(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// `words` has a space on each side of each.
static bool is_among(Token token, const char *words) {
    size_t length = (size_t)(token.end - token.at);
    for (const char *at = words; at[1]; at = strchr(at + 1, ' ')) {
        if (at[1] == *token.at && strncmp(at + 1, token.at, length) == 0 && at[1 + length] == ' ')
            return true;
    }
    return false;
}

// Gives NULL unless a long string starts at `at`.
static const char *past_long_string(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[') return NULL;
    while (*at != ']' || strspn(at + 1, "=") != level || at[1 + level] != ']') at++;
    return at + level + 2;
}

static const char *past_blanks(const char *at, const char *end) {
    for (at += strspn(at, " \t\n\r\f\v"); at[0] == '-' && at[1] == '-';
         at += strspn(at, " \t\n\r\f\v")) {
        const char *past = past_long_string(at + 2);
        while (!past && at < end && *at != '\n' && *at != '\r') at++;
        if (past) at = past;
    }
    return at;
}

// A name takes in the method after it.
static Token token_at(const char *at) {
    const char *end = past_long_string(at);
    if (end) return (Token){at, end};
    end = at + 1;
    if (*at == '"' || *at == '\'') {
        while (*end != *at) end += *end == '\\' ? 2 : 1;
        return (Token){at, end + 1};
    }
    if (is_digit(*at) || (*at == '.' && is_digit(*end))) {
        while (is_letter(*end) || *end == '.') end++;
    } else if (is_letter(*at)) {
        while (is_letter(*end) || (*end == ':' && is_letter(end[1]))) end++;
    } else if (strchr("=~<>", *at) && *end == '=') {
        end++;
    }
    return (Token){at, end};
}

static int room_of_call(Token callee) {
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        size_t length = strlen(METHODS[i].call);
        if (callee.at + length == callee.end && memcmp(callee.at, METHODS[i].call, length) == 0)
            return METHODS[i].arguments;
    }
    return 0;
}

// Gives whether the list now has a value too many, and a suspect to blame.
static bool take_comma(Scope *scope, Token before, const char *comma) {
    const char *after = comma + 1 + strspn(comma + 1, "0123456789");
    bool is_whole = before.at + strspn(before.at, "0123456789") == comma;
    // `{ n = 3,10,20 }` and `self:set(1,2,3)` are lists.
    const char *next =
        *after == ',' ? after + 1 + strspn(after + 1, scope->is_table ? " " : "") : "";
    bool in_list = (scope->commas && before.at[-1] == ',' && is_digit(before.at[-2])) ||
                   is_digit(*next) || *after == '.' || *after == 'x';
    if (is_whole && after > comma + 1 && !in_list) scope->suspect = (Token){before.at, after};
    if (++scope->commas == scope->room && scope->suspect.at) return true;
    if (scope->is_table) *scope = (Scope){.is_table = true};
    return false;
}

static bool starts_statement(Token before, Token token) {
    if (is_among(token, " ; return ")) return true;
    if (!is_letter(*token.at) || is_among(token, " and or ")) return false;
    return strchr(")]}\"'", before.end[-1]) ||
           (is_letter(*before.at) && !is_among(before, " and or not for "));
}

// Gives the scope that the next token is in.
static Scope *take_token(Scope *scope, Token before, Token token) {
    if (starts_statement(before, token)) *scope = (Scope){.is_table = scope->is_table};
    if (is_among(token, " ) ] } end ")) return scope - 1;
    if (is_among(token, " ( [ { function if do ")) {
        scope[1] = (Scope){*token.at == '{', .room = *token.at == '(' ? room_of_call(before) : 0};
        return scope + 1;
    }
    if (is_among(token, " for ")) scope->is_for = true;
    if (is_among(token, " = ") && !scope->is_for)
        *scope = (Scope){scope->is_table, .room = scope->commas + 1};
    return scope;
}

// decimal_comma(text) gives the first one's line and its number as written, or nothing.
static int find_decimal_comma(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size), *end = text + size, *comma = text;
    while ((comma = memchr(comma, ',', (size_t)(end - comma))) && !is_digit(*++comma)) continue;
    if (!comma) return 0; // as in most files
    Scope scopes[DEEPEST] = {0}, *scope = scopes;
    Token before = token_at(";");
    for (const char *at = text; (at = past_blanks(at, end)) < end; at = before.end) {
        if (*at == ',' && take_comma(scope, before, at)) {
            lua_Integer line = 1;
            for (; text < scope->suspect.at; text++) line += *text == '\n';
            lua_pushinteger(L, line);
            lua_pushlstring(L, text, (size_t)(scope->suspect.end - text));
            return 2;
        }
        Token token = token_at(at);
        scope = take_token(scope, before, token);
        before = token;
        assert(scope >= scopes && scope < &scopes[DEEPEST - 1]);
    }
    return 0;
}

void open_decimal_commas(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"decimal_comma", find_decimal_comma}, {NULL, NULL}});
}
