// aggro model
#include "app/command_line/tool.h"

static int list_model(Arguments *arguments) {
    return tool_command(&arguments->game, &(ToolRequest){.module = "commands.model.outline",
                                                         .operands = arguments->operands});
}

const Command COMMAND_MODEL = {
    .name = "model",
    .operands = "FILE",
    .help = "List a model's size, clips and sockets.",
    .fewest = 1,
    .most = 1,
    .needs = "a file, or a name such as base:models/knight.glb",
    .run = list_model,
};
