// aggro fgd
#include "app/commands/commands.h"

static int write_definitions(Arguments *arguments) {
    return command_run_tool(
        &arguments->game, &(ToolRequest){.tool = "commands.fgd.fgd", .output = arguments->output});
}

const Command COMMAND_FGD = {
    .name = "fgd",
    .operands = "",
    .help = "Print entity definitions for TrenchBroom.",
    .writes = {"-o", OUTPUT_FGD},
    .options = {{"-o", "FILE", "Write them to FILE instead.", TAKES_TEXT,
                 offsetof(Arguments, output)}},
    .run = write_definitions,
};
