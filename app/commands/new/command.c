// aggro new
#include "app/command_line/tool.h"

#include <string.h>

static int write_starter(Arguments *arguments) {
    Error error;
    const char *kind = arguments->operands.items[0];
    if (strcmp(kind, "mod") != 0 && strcmp(kind, "game") != 0) {
        error_set(&error, "new makes a \"mod\" or a \"game\", not \"%s\"", kind);
        return command_misused(&error);
    }
    GameOptions *options = &arguments->game;
    const char *own = options->game ? options->game : command_own_game();
    options->specs = (Words){&own, 1}; // the user's installed mods have no part in this
    return tool_command(
        options, &(ToolRequest){.module = "commands.new.starter", .operands = arguments->operands});
}

const Command COMMAND_NEW = {
    .name = "new",
    .operands = "mod|game NAME",
    .help = "Write a working starter into the folder NAME.",
    .fewest = 2,
    .most = 2,
    .needs = "a kind and a name, as in: aggro new mod wolves",
    .run = write_starter,
};
