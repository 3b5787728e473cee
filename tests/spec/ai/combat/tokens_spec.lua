local tokens = require "ai.tokens"
local chase = require "ai.chase"
local melee = require "ai.melee"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("has six attackers take turns, two at a time, and spread round the target", function()
  stage.floor()
  local foe, six, struck = stage.target(vec3(0, 0, 0)), {}, {}
  for index = 1, 6 do
    local actor, kind = stage.enemy(
      chase.state({ take_turns = true, reached = "a" }),
      { damage = 1 },
      foe,
      vec3(index - 3, 0, -8)
    )
    kind.states.a, six[index] = melee.state({ done = "main" }), actor
  end
  for _ = 1, 900 do
    step()
    local striking = 0
    for index, actor in ipairs(six) do
      if actor:state() == "a" then
        striking, struck[index] = striking + 1, true
      end
    end
    assert.is_true(striking <= 2)
  end
  assert.same({ true, true, true, true, true, true }, struck)
  for index, actor in ipairs(six) do
    for other = index + 1, 6 do
      assert.is_true(
        actor:position():normalized():dot(six[other]:position():normalized())
          < math.cos(math.rad(35))
      )
    end
  end
end)

it("frees the token of a holder that dies, or never uses it", function()
  stage.floor()
  local foe, props = stage.target(vec3(0, 0, 3)), { attackers = 1, token_time = 1 }
  local first, second, third =
    stage.enemy({}, props), stage.enemy({}, props), stage.enemy({}, props)
  assert.same({ true, false }, { tokens.take(first, foe), tokens.take(second, foe) })
  first:hurt(100)
  assert.same({ true, false }, { tokens.take(second, foe), tokens.take(third, foe) })
  step(62)
  assert.is_true(tokens.take(third, foe))
end)
