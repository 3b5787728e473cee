-- Runs the programs that are measured. Each prints its figures as lines of JSON.
local bench = { quick = false, runs = 3 }

---@alias bench.Figures table<string, any>

bench.aggro = assert(os.getenv("AGGRO"), "start this through run.sh")
bench.build = bench.aggro:match("^(.*)/")
bench.scratch = os.getenv("SCRATCH") --[[@as string]]

---@param words (string|number)[]
---@return string
local function command_of(words)
  local quoted = {}
  for i, word in ipairs(words) do
    quoted[i] = "'" .. tostring(word):gsub("'", "'\\''") .. "'"
  end
  return table.concat(quoted, " ")
end

---Raises an error, with all that the command printed, if it fails.
---@param words (string|number)[]
---@return string # standard output and standard error
function bench.output(words)
  local pipe = assert(io.popen(command_of(words) .. " 2>&1"))
  local text = pipe:read("a")
  local ok, how, status = pipe:close()
  if how == "signal" and status == 2 or status == 130 then os.exit(130) end
  if not ok then error(("%s failed:\n%s"):format(table.concat(words, " "), text), 0) end
  return text
end

---The members of an inner object are named as in "passes.senses".
---@param line string
---@param figures bench.Figures
---@param prefix string
---@return bench.Figures
local function parse(line, figures, prefix)
  line = line:gsub('"([^"]+)":%s*(%b{})', function(key, inner)
    parse(inner, figures, prefix .. key .. ".")
    return ""
  end)
  for key, text, other in line:gmatch('"([^"]+)":%s*"?([^",}]*)("?)') do
    figures[prefix .. key] = other == "" and tonumber(text) or text
  end
  return figures
end

---@param words (string|number)[]
---@return bench.Figures[] # one for each line of JSON
function bench.lines(words)
  local text, found = bench.output(words), {}
  for line in text:gmatch("[^\n]+") do
    if line:find("^{") then table.insert(found, parse(line, {}, "")) end
  end
  if not found[1] then error(("%s gave no figures:\n%s"):format(command_of(words), text), 0) end
  return found
end

---@param runs bench.Figures[]
---@return bench.Figures
function bench.median(runs)
  local middle = {}
  for key in pairs(runs[1]) do
    local values = {}
    for _, run in ipairs(runs) do
      values[#values + 1] = run[key]
    end
    table.sort(values)
    middle[key] = values[math.ceil(#values / 2)]
  end
  return middle
end

---Runs the commands in turn, and all again, so that a busy spell falls on each alike.
---@param commands table<string, (string|number)[]|false|nil>
---@param runs? integer
---@return table<string, bench.Figures> # the medians
---@return table<string, bench.Figures[]> # every run
function bench.in_turn(commands, runs)
  local names, results, medians = {}, {}, {}
  for name, words in pairs(commands) do
    if words then table.insert(names, name) end
    results[name] = {}
  end
  table.sort(names)
  for run = 1, runs or bench.runs do
    for _, name in ipairs(names) do
      results[name][run] = bench.lines(commands[name] --[[@as string[] ]])[1]
    end
  end
  for _, name in ipairs(names) do
    medians[name] = bench.median(results[name])
  end
  return medians, results
end

---A tick does the same work in every run, so the least of its times leaves out what other programs
---cost it, and keeps every spike of our own.
---@param runs bench.Figures[] each with `ticks_ms`
---@return number[]
function bench.least_times(runs)
  local least = {}
  for _, run in ipairs(runs) do
    local tick = 0
    for ms in run.ticks_ms:gmatch("%S+") do
      tick = tick + 1
      least[tick] = math.min(least[tick] or math.huge, tonumber(ms) or math.huge)
    end
  end
  return least
end

---@param runs bench.Figures[] each with `ticks_ms`
---@return number mean of each tick's least time
---@return number p99
function bench.least_by_tick(runs)
  local least, sum = bench.least_times(runs), 0
  table.sort(least)
  for _, ms in ipairs(least) do
    sum = sum + ms
  end
  return sum / #least, least[math.ceil(#least * 0.99)]
end

---@param threads integer
---@param script string in tests/bench
---@param ... string|number
---@return (string|number)[]
function bench.sim(threads, script, ...)
  return { bench.aggro, "sim", "--threads", threads, "tests/bench/" .. script, ... }
end

---@param words (string|number)[]
---@return (string|number)[] # the same command, with a cache that is empty each time
function bench.uncached(words)
  local prefix = 'XDG_CACHE_HOME=$(mktemp -d "$SCRATCH/cache.XXXXXX") exec "$@"'
  return { "sh", "-c", prefix, "sh", table.unpack(words) }
end

---@param name string
---@return string? # the path of a file that is not part of the project, if it is there
function bench.outside(name)
  local path = os.getenv("AGGRO_BENCH_DATA") .. "/" .. name
  local file = io.open(path)
  return file and file:close() and path or nil
end

---@param name string
---@param words (string|number)[]
---@return string # the path of a scratch file that holds what the command printed
function bench.generate(name, words)
  local path = bench.scratch .. "/" .. name
  assert(os.execute(command_of(words) .. " >" .. command_of({ path })), "cannot make " .. name)
  return path
end

local arena

---@return string # the peers' arena, or else ours, as OBJ
function bench.arena()
  arena = arena
    or bench.outside("bench/arena.obj")
    or bench.generate("arena.obj", bench.sim(1, "arena_obj.lua"))
  return arena
end

---@param ... string|number
---@return (string|number)[]? # the command for a peer, if the peers are there
function bench.peer(...)
  local run = bench.outside("bench/peers/run")
  return run and { "env", "XDG_CACHE_HOME=" .. bench.build .. "/peers", "bash", run, ... }
end

---@param program string
---@return boolean
function bench.installed(program)
  return os.execute("command -v " .. program .. " >/dev/null") == true
end

return bench
