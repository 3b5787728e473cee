-- aggro graph
local support = require "support"

describe("a graph", function()
  local folder

  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function graph(script, name)
    folder:mod("a", { ["scripts/enemies/e.lua"] = script }, 'dependencies = { "base" }')
    local output, errors, status = folder:run("graph --mod a " .. (name or "a:e"))
    assert.equal(0, status, errors)
    return output
  end

  it("takes a bare name to be a mod's before the base game's", function()
    folder:mod("a", { ["scripts/init.lua"] = 'aggro.enemy("robot").states.own = {}' })
    support.contains(folder:run("graph robot --mod a"), "%% a:robot")
  end)

  it("pairs each way out of a state with its own reasons", function()
    local function script()
      local compose, melee = require "base:ai.compose", require "base:ai.melee"
      local e = aggro.enemy("e", { start = "idle", health = 5 })
      e.states.idle = {
        update = function(self)
          local sees, why = self:can_see(self:home())
          if not sees then return "hide", why end
          if self.data.near then return "fight", "too near" end
          if self.data.rude then self:go("fight", "insulted") end
          return "idle", "stays"
        end,
        on = {
          heard = function()
            return "lonely"
          end,
        },
      }
      e.states.fight = compose.state({
        update = function(self)
          if self.data.weak then return "hide", "weak" end
        end,
      }, melee.state({ done = "idle" }))
      e.states.hide = {
        run = function(self)
          self:wait(1)
          return "mood_" .. self.data.mood
        end,
      }
      e.states.lonely, e.states.dead = {}, {}
      function e.on.hurt()
        return "fight", "hit"
      end
    end
    assert.equal(
      [[
stateDiagram-v2
  %% a:e
  dead
  fight
  hide
  idle
  lonely
  state "(any state)" as s6
  state "(a name made as it runs)" as s7
  [*] --> idle
  fight --> hide : weak
  fight --> idle : struck
  hide --> s7
  idle --> fight : insulted / too near
  idle --> hide
  idle --> lonely : on heard
  s6 --> dead : died
  s6 --> fight : hit
]],
      graph(script, "e")
    )
  end)

  it("keeps names and reasons as text", function()
    local output = graph(function()
      local e = aggro.enemy("e", { start = "note" })
      e.states.note = {
        update = function()
          return '<b>"x"\n', "a --> b; %%{init}%% direction LR"
        end,
      }
      e.states['<b>"x"\n'], e.states.s1, e.states["rêve"] = {}, {}, {}
    end)
    support.contains(output, 'state "#60;b#62;#34;x#34;#10;" as s1\n  state "note" as s2\n')
    support.contains(output, 'state "rêve" as s3\n  state "s1" as s4\n')
    support.contains(
      output,
      "s2 --> s1 : a --#62; b#59; #37;#37;#123;init#125;#37;#37; direction#32;LR\n"
    )
  end)

  it("shows a patch, and follows the library", function()
    local output = graph(function()
      aggro.patch("base:knight").states.block.on.hurt = function()
        return "flee", "shaken"
      end
    end, "knight")
    support.contains(output, "  block --> flee : shaken\n")
    support.contains(output, "  approach --> attack : in reach\n")
    support.contains(output, "  approach --> dodge : no room behind\n")
  end)

  it("refuses what it cannot draw", function()
    for name, words in pairs({
      ["base:knigt"] = 'there is no type "base:knigt" (did you mean "base:knight"?)',
      crate = "base:crate has no states",
    }) do
      local output, errors, status = folder:run("graph " .. name)
      assert.same({ "", 1 }, { output, status })
      support.contains(errors, words)
    end
  end)
end)
