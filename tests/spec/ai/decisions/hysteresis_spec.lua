local hysteresis = require "ai.hysteresis"

it("keeps its last answer between the edges", function()
  local near, answers = false, {}
  for index, value in ipairs({ 8, 6, 4, 6, 7, 8, 6 }) do
    near = hysteresis.below(near, value, 5, 7)
    answers[index] = near
  end
  assert.same({ false, false, true, true, true, false, false }, answers)
end)
