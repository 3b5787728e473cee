-- Dozing, and tracking only what is asked for, change no result.
local support = require "support"

describe("the short cuts for crowds", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("sim/fixtures/short_cuts.lua", "fight.lua")
  end)
  after_each(function()
    folder:remove()
  end)

  local function fight(arguments)
    local hashes, errors, status = folder:run("sim fight.lua " .. arguments)
    assert.equal(0, status, errors)
    assert.equal(5, support.count(hashes, "\n"))
    return hashes, tonumber(errors:match("(%d+) seen"))
  end

  it("leave two armies' battle as it is without them, through saves too", function()
    local quick, tracked = fight("armies quick")
    local plain, all = fight("armies plain")
    assert.equal(plain, quick)
    assert.equal(plain, (fight("armies mixed")))
    assert.equal(0, tracked)
    assert.is_true(all > 1000)
    assert.equal(fight("armies plain saved"), (fight("armies quick saved")))
  end)

  it("leave a siege by knights as it is without them", function()
    local plain = fight("knights plain")
    assert.equal(plain, (fight("knights quick")))
    assert.equal(plain, (fight("knights mixed")))
  end)
end)
