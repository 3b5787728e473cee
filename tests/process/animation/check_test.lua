local support = require "support"

describe("aggro check", function()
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
