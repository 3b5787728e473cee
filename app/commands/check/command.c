// aggro check
#include "app/commands/commands.h"

static int check(Arguments *arguments) {
    GameOptions *options = &arguments->game;
    options->checking = true;
    options->specs = command_paths(arguments);
    return command_run_tool(
        options, &(ToolRequest){.tool = "commands.check.check", .operands = options->specs});
}

const Command COMMAND_CHECK = {
    .name = "check",
    .operands = "[PATH...]",
    .help = "Find mods' mistakes without playing.",
    .most = ANY_NUMBER,
    .run = check,
};
