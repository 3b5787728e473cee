-- What `aggro.debug` and the inspector show of an actor's body.
local support = require "support"

describe("an actor's body", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- The view's function is given a knight whose head is a weak point, after the script has had it.
  local function run(look, script)
    folder:mod("a", {
      ["scripts/init.lua"] = function()
        local zones = { skull = { node = "head", damage = 2 } }
        aggro.actor(
          "dummy",
          { model = "base:models/knight.glb", zones = zones, health = 9, tint = "#000" }
        )
      end,
      ["scripts/view/probe.lua"] = function()
        aggro.on("frame", function()
          aggro.window.resize(640, 360)
          aggro.camera.set({ position = vec3(0, 1.2, 4), yaw = 180, pitch = 0, fov = 50 })
          look(aggro.world.find("dummy"))
        end)
      end,
    }, 'dependencies = { "base" }')
    local _, log = folder:sim("--mod a", function()
      world.load({ boxes = { { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) } } })
      script(world.spawn("a:dummy", vec3(0, 0, 0), { name = "dummy" }))
      assert(sim.screenshot("s.png"))
    end)
    return log
  end

  it("is described by aggro.debug.pose", function()
    local log = run(function(dummy)
      local pose = aggro.debug.pose(dummy)
      print(
        pose.look_at.x,
        pose.reaches[1].node,
        pose.reaches[1].position.y,
        table.concat(pose.hidden, ",")
      )
      print(pose.warp.to.z, pose.warp.within, pose.root_motion)
    end, function(dummy)
      dummy:play("attack", { loop = false, warp = { to = vec3(0, 0, 3), within = 1.5 } })
      dummy:look_at(vec3(2, 1, 2))
      dummy:reach("hand_left", vec3(0.5, 1.5, 0.5))
      dummy:show("head", false)
      sim.step(2)
    end)
    assert.equal("2.0\thand_left\t1.5\thead\n3.0\t1.5\ttrue\n", log)
  end)

  it("has its zones drawn where rays hit them, and not those that are hidden", function()
    local function look(dummy)
      for _, zone in ipairs(aggro.debug.draw_zones(dummy)) do
        local hit = aggro.physics.raycast(aggro.debug.eye(), zone.position)
        if zone.damage == 2 then print(zone.name, hit.zone, aggro.camera.project(zone.position)) end
      end
    end
    local x, y = run(look, function() end):match("^skull\tskull\t(%d+)%S*\t(%d+)")
    local YELLOW, round_head = "r>b+0.12", ("80x80+%d+%d"):format(x - 40, y - 40)
    assert.is_true(folder:share("s.png", YELLOW, round_head) > 0.1)
    local log = run(look, function(dummy)
      dummy:show("ROOT", false)
    end)
    assert.equal("", log)
    assert.equal(0, folder:share("s.png", YELLOW, round_head))
  end)

  it("has a page in the inspector, and a sweep's overlay", function()
    local log = run(function(dummy)
      local body, gizmos =
        require "base:view.tools.inspector.body", require "base:view.tools.inspector.gizmos"
      for _, row in ipairs(body.rows(dummy)) do
        print(row.heading or row.name, row.value)
      end
      gizmos.begin()
      body.draw_sweep(dummy)
    end, function(dummy)
      dummy:play("attack", { from = 0.25 })
      require("base:combat.poise").wear(dummy, 12)
      dummy:ragdoll(true)
      dummy:show("head", false)
      local path = {
        { from = vec3(-2, 2, 0), to = vec3(-2, 0.5, 0) },
        { from = vec3(-1, 2, 0), to = vec3(-1, 0.5, 0) },
      }
      dummy.state_data.sweep = { path = path, hits = {} }
    end)
    support.contains(log, "clip\tattack, 0.25 of")
    support.contains(log, "ragdoll\tfalling\nPoise\tnil\nleft\t18\n")
    support.contains(log, "Hidden nodes\tnil\nhead\t")
    assert.is_true(folder:share("s.png", "r>b+0.25", "120x40+120+230") > 0)
    assert.equal(0, folder:share("s.png", "r>b+0.25", "120x40+400+230"))
  end)
end)
