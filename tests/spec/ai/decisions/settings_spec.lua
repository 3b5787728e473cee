local settings = require "ai.settings"
local chase = require "ai.chase"
local stage = require "spec.ai.stage"

it("takes an option before a prop, and a prop before a default", function()
  stage.floor()
  local read = settings.reader({ size = 1 })
  local plain, large = stage.enemy({}), stage.enemy({}, { size = 2 })
  assert.same(
    { 1, 2, 3 },
    { read(plain, "size"), read(large, "size"), read(large, "size", { size = 3 }) }
  )
  assert.equal(
    4,
    read(large, "size", {
      size = function(self)
        return self.props.size * 2
      end,
    })
  )
end)

it("refuses a misspelt or missing option at the caller's line", function()
  assert.error_matches(function()
    chase.state({ recahed = "a" })
  end, 'settings_spec.lua:%d+: chase.state has no option "recahed"')
  assert.error_matches(function()
    settings.check("thing", {}, "done! other")
  end, 'needs the option "done"')
end)
