-- aggro graph: a type's states, and the ways between them, as a Mermaid state diagram.
local error_log = require "kernel.base.error_log"
local native = require "kernel.native"
local terminal = require "kernel.base.terminal"
local transitions = require "analysis.transitions"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local graph = {}

local START = {}
local ANY = {}
local BUILT = {}
local LABELS = { [ANY] = "(any state)", [BUILT] = "(a name made as it runs)" }

-- Mermaid reads these as its own words, in any case.
local RESERVED = {}
for word in
  ([[state note direction class classdef style click href default scale as root
  acctitle accdescr statediagram]]):gmatch("%S+")
do
  RESERVED[word] = true
end

---Whatever could be markup becomes a numbered character.
---@param text string
---@return string
local function escape(text)
  local safe = text:gsub("[^%w _,.'()/\128-\255-]", function(char)
    return ("#%d;"):format(char:byte())
  end)
  return (safe:gsub("([Nn]) ([TBRLtbrl][BTLRbtlr])", "%1#32;%2"):gsub("%f[%w_]_", "#95;"))
end

---@param type_info kernel.Type
---@return table<any, table<any, table<string, true>>> # the labels, by from and to
local function edges_of(type_info)
  local edges, states = {}, type_info.type.states
  local function add(from, to, label)
    edges[from] = edges[from] or {}
    edges[from][to] = edges[from][to] or {}
    if label then edges[from][to][label] = true end
  end
  local function follow(from, callback, event)
    if not callback then return end
    local goes, built = transitions.of(type_info, callback)
    for to, reasons in next, goes do
      if states[to] and to ~= from then
        add(from, to, event and not next(reasons) and "on " .. native.tostring(event))
        for reason in next, reasons do
          add(from, to, reason)
        end
      end
    end
    if built then add(from, BUILT) end
  end
  if type_info.type.props.start then add(START, type_info.type.props.start) end
  if states.dead and type_info.type.props.health then add(ANY, "dead", "died") end
  for event, handler in next, type_info.type.on do
    follow(event == "spawned" and START or ANY, handler, event)
  end
  for name, state in next, states do
    for _, key in ipairs({ "enter", "update", "run" }) do
      follow(name, state[key])
    end
    for event, handler in next, state.on or {} do
      follow(name, handler, event)
    end
  end
  return edges
end

---Prints each state, and gives the word that stands for it.
---@param nodes any[]
---@return table<any, string>
local function declare(nodes)
  local ids = { [START] = "[*]" }
  for index, node in ipairs(nodes) do
    local name = LABELS[node] or native.tostring(node)
    local is_plain = name:find("^%a[%w_]*$") and not RESERVED[name:lower()]
    ids[node] = is_plain and not name:find("^s%d+$") and name or "s" .. index
    if ids[node] == name then
      terminal.print("  %s", name)
    else
      terminal.print('  state "%s" as %s', name == "" and "#32;" or escape(name), ids[node])
    end
  end
  return ids
end

---@param edges table
---@param ids table<any, string>
---@param from any
local function print_edges(edges, ids, from)
  for to, labels in native.pairs(edges[from] or {}) do
    local words = {}
    for label in native.pairs(labels) do
      words[#words + 1] = label ~= "" and escape(label) or nil
    end
    local label = words[1] and " : " .. table.concat(words, " / ") or ""
    terminal.print("  %s --> %s%s", ids[from], ids[to], label)
  end
end

---@param request kernel.ToolRequest
---@return boolean # false if a mod's error may have left something out
function graph.run(request)
  local type_info = types.typed(request.operands[1])
  if not next(type_info.type.states) then validate.fail("%s has no states", type_info.name) end
  local edges = edges_of(type_info)
  local nodes = {}
  local any_built = false
  for name in native.pairs(type_info.type.states) do
    nodes[#nodes + 1] = name
  end
  for _, goes in next, edges do
    any_built = any_built or goes[BUILT] ~= nil
  end
  nodes[#nodes + 1] = edges[ANY] and ANY
  nodes[#nodes + 1] = any_built and BUILT or nil
  terminal.print("stateDiagram-v2\n  %%%% %s", escape(type_info.name):gsub("#58;", ":"))
  local ids = declare(nodes)
  print_edges(edges, ids, START)
  for _, from in ipairs(nodes) do
    print_edges(edges, ids, from)
  end
  return not error_log.errors[1]
end

return graph
