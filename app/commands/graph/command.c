// aggro graph
#include "app/command_line/tool.h"

static int graph(Arguments *arguments) {
    ToolRequest request = {.module = "commands.graph.graph", .operands = arguments->operands};
    Arguments rest = *arguments;
    rest.operands.count = 0;
    rest.game.specs = command_paths(&rest); // so that it finds the mod that the user is in
    return tool_command(&rest.game, &request);
}

const Command COMMAND_GRAPH = {
    .name = "graph",
    .operands = "TYPE",
    .help = "Print a type's states as a Mermaid diagram.",
    .fewest = 1,
    .most = 1,
    .needs = "a type, such as base:knight",
    .run = graph,
};
