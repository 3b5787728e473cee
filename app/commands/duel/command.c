// aggro duel
#include "app/command_line/command.h"
#include "app/commands/duel/fights.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS, SKILL, BOT, LIMIT, HEALTH, COMPARE };
enum { JSON, MERGE };
enum { MOST_SEEDS = 1000000, DEFAULT_LIMIT = 60, LONGEST_LIMIT = 3600, MOST_HEALTH = 1000000 };
// Whoever reads the JSON may keep numbers as doubles.
#define LARGEST_SEED ((INT64_C(1) << 53) - 1)

static const char *const SKILLS[] = {"novice", "average", "expert"};

static bool read_seed(const char **text, int64_t *seed) {
    char *end;
    if (**text < '0' || **text > '9') return false;
    *seed = strtoll(*text, &end, 10);
    *text = end;
    return true;
}

static bool read_seeds(const char *text, DuelOptions *duel, Error *error) {
    const char *rest = text;
    bool ok = read_seed(&rest, &duel->first);
    duel->last = duel->first;
    if (ok && *rest == '-') {
        rest++;
        ok = read_seed(&rest, &duel->last);
    }
    if (!ok || *rest)
        return error_set(error, "--seeds needs a whole number or a range such as 1-100, not \"%s\"",
                         text);
    if (duel->last < duel->first)
        return error_set(error, "--seeds %s runs backwards; put the lower seed first", text);
    if (duel->last > LARGEST_SEED)
        return error_set(error, "--seeds %s: the largest seed is %lld", text,
                         (long long)LARGEST_SEED);
    return duel->last - duel->first < MOST_SEEDS ||
           error_set(error, "--seeds %s: one run can have %d seeds", text, MOST_SEEDS);
}

static bool read_skills(const char *text, Words *skills, Error *error) {
    *skills = (Words){SKILLS, COUNT_OF(SKILLS)};
    for (size_t i = 0; i < COUNT_OF(SKILLS); i++) {
        if (strcmp(text, SKILLS[i]) == 0) *skills = (Words){&SKILLS[i], 1};
    }
    return skills->count == 1 || strcmp(text, "all") == 0 ||
           error_set(error, "--skill needs novice, average, expert or all, not \"%s\"", text);
}

static bool read_amount(const char *name, const char *text, int most, double *amount,
                        Error *error) {
    char *end;
    if (!text) return true;
    *amount = strtod(text, &end);
    return (!*end && *amount > 0 && *amount <= most) ||
           error_set(error, "%s needs a number above 0 and up to %d, not \"%s\"", name, most, text);
}

static bool read_fights(const Arguments *arguments, DuelOptions *duel, Error *error) {
    const char *const *texts = arguments->texts;
    const GameOptions *game = &arguments->game;
    if (!read_seeds(texts[SEEDS] ? texts[SEEDS] : "1-100", duel, error) ||
        !read_skills(texts[SKILL] ? texts[SKILL] : "average", &duel->skills, error) ||
        !read_amount("--limit", texts[LIMIT], LONGEST_LIMIT, &duel->limit, error) ||
        !read_amount("--health", texts[HEALTH], MOST_HEALTH, &duel->health, error))
        return false;
    const char *watcher = game->record ? "--record" : game->trace ? "--trace" : "--profile";
    return !(game->record || game->trace || game->profile) ||
           (duel->first == duel->last && duel->skills.count == 1) ||
           error_set(error, "%s takes one fight: give one skill and one seed, such as --seeds 17",
                     watcher);
}

static bool check_merge(const Arguments *arguments, Error *error) {
    const GameOptions *game = &arguments->game;
    bool fights = arguments->level || game->record || game->trace || game->profile;
    for (int i = SEEDS; i <= COMPARE; i++) fights = fights || arguments->texts[i];
    return !fights ||
           error_set(error, "--merge fights nothing, so it takes only files, --json and --html");
}

static int duel(Arguments *arguments) {
    Error error;
    DuelOptions options = {
        .types = arguments->operands,
        .level = arguments->level,
        .bot = arguments->texts[BOT],
        .compare = arguments->texts[COMPARE],
        .html = arguments->output,
        .limit = DEFAULT_LIMIT,
        .json = arguments->flags[JSON],
    };
    bool merge = arguments->flags[MERGE];
    if (merge ? !check_merge(arguments, &error) : !read_fights(arguments, &options, &error))
        return command_misused(&error);
    bool ok = merge ? duel_merge(&arguments->game, &options, arguments->operands, &error)
                    : duel_run(&arguments->game, &options, &error);
    return command_finish(NULL, ok, &error);
}

#define TEXT(index) TAKES_TEXT, offsetof(Arguments, texts[index])
#define FLAG(index) TAKES_NOTHING, offsetof(Arguments, flags[index])

const Command COMMAND_DUEL = {
    .name = "duel",
    .operands = "TYPE...",
    .help = "Fight a player bot many times, and report.",
    .fewest = 1,
    .most = ANY_NUMBER,
    .needs = "a type, such as base:knight, or files to --merge",
    .writes = {"--html", OUTPUT_DUEL_PAGE},
    .options =
        {
            {"--seeds", "A-B", "One fight for each of these. The default is 1-100.", TEXT(SEEDS)},
            {"--skill", "S", "novice, average (the default), expert or all.", TEXT(SKILL)},
            {"--bot", "MOD:NAME", "Play by that mod's scripts/bots/NAME.lua.", TEXT(BOT)},
            {"--level", "L", "Fight there, and not in base:arena.", TAKES_TEXT,
             offsetof(Arguments, level)},
            {"--limit", "SECONDS", "Call it a draw then. The default is 60.", TEXT(LIMIT)},
            {"--health", "N", "Give the player this much health.", TEXT(HEALTH)},
            {"--compare", "PATH", "Fight again with this version of a mod.", TEXT(COMPARE)},
            {"--html", "FILE", "Write the report as a page with plots, too.", TAKES_TEXT,
             offsetof(Arguments, output)},
            {"--json", "", "Print a line of JSON for each fight, and no report.", FLAG(JSON)},
            {"--merge", "", "The operands are files from --json: report on them.", FLAG(MERGE)},
        },
    .run = duel,
};
