local support = require "support"

describe("aggro check", function()
  it("warns of zones, resistances and animations that nothing can use", function()
    local folder = support.folder()
    finally(function()
      folder:remove()
    end)
    folder:mod("a", {
      ["scripts/enemies/it.lua"] = function()
        local model = "base:models/knight.glb"
        aggro.actor("slip", { model = model, zones = { head = 2 }, resistances = { fire = "2" } })
        aggro.actor("keyed", { model = model, animations = { run = "base:models/troll.glb" } })
        aggro.actor("right", { model = model, zones = { head = { damage = 2 } } })
        local own = aggro.actor("own", { model = model, zones = { "north" } })
        function own.on.spawned(self)
          print(self.props.zones[1])
        end
      end,
    })
    local output = table.concat({ folder:run("check a") }, "", 1, 2)
    support.contains(output, 'the prop "zones" has no effect')
    support.contains(output, 'the prop "resistances" has no effect')
    support.contains(output, 'for "animations", it must be a list')
    assert.equal(3, support.count(output, "it.lua:"))
  end)

  it("finds a warp's misspelt marker, and the misspelt nodes of reach and socket_axes", function()
    local folder = support.folder()
    finally(function()
      folder:remove()
    end)
    folder:mod("a", {
      ["scripts/enemies/it.lua"] = function()
        local props = { model = "base:models/knight.glb", start = "lunge" }
        props.markers = { attack = { hit = 0.4 } }
        aggro.enemy("it", props).states.lunge = {
          enter = function(self)
            self:play("attack", { warp = { to = vec3(), by = "hit" } })
            self:play("attack", { warp = { to = vec3(), by = 0.3 } })
            self:play("attack", { warp = { to = vec3(), by = "hti" } })
            self:reach("hand_lfet", self:socket_axes("haed"))
          end,
        }
      end,
    })
    local output, errors = folder:run("check a")
    output = output .. errors
    support.contains(output, 'for a warp, it has no marker "hti" (did you mean "hit"?)')
    support.contains(output, 'no socket "hand_lfet" (did you mean "hand_left"?)')
    support.contains(output, 'no socket "haed" (did you mean "head"?)')
    assert.equal(3, support.count(output, "it.lua:"))
  end)
end)
