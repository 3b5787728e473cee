// aggro fgd
#include "app/command_line/tool.h"

static int write_definitions(Arguments *arguments) {
    return tool_command(&arguments->game,
                        &(ToolRequest){.module = "commands.fgd.fgd", .output = arguments->output});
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
