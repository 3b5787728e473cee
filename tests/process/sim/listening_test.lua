local support = require "support"

describe("an aggro.on handler that a run has added", function()
  it("lasts through a reload if the run does, and is never doubled", function()
    local folder = support.folder()
    finally(function()
      folder:remove()
    end)
    folder:copy("sim/fixtures/listening", "listening")
    assert.same({ "1\t1\n10\n", "", 0 }, { folder:run("sim --mod listening listening/ping.lua") })
  end)
end)
