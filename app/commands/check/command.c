// aggro check
#include "app/command_line/tool.h"
#include "app/commands/check/natives.h"

static int check(Arguments *arguments) {
    GameOptions *options = &arguments->game;
    options->checking = true;
    options->specs = command_paths(arguments);
    return tool_command(options, &(ToolRequest){.module = "commands.check.check",
                                                .operands = options->specs,
                                                .open = open_reach});
}

const Command COMMAND_CHECK = {
    .name = "check",
    .operands = "[PATH...]",
    .help = "Find mods' mistakes without playing.",
    .most = ANY_NUMBER,
    .run = check,
};
