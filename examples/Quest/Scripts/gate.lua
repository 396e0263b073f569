local story = require("lib.story")

local gate = {}

-- The camera goes to watch it rise.
local function open(self)
    self.state = "opening"
    local from_x = camera.x
    camera.follow(nil)
    for step = 1, 30 do
        camera.x = from_x + (self.x - from_x) * step / 30
        game.wait()
    end
    self:animate("rise")
    self:play("rumble")
    game.wait(1)
    self.state = "open"
    self:drop("collider")
    camera.follow(scene.find("hero"))
    print("opened the gate in " .. scene.name)
end

-- Tasks are not saved, so a loaded game takes this one up again.
function gate.start(self)
    if self.state == "opening" then
        story.play(function()
            game.wait()
            open(self)
        end)
    end
end

function gate.message(self, name)
    if name == "open" then
        story.play(function()
            open(self)
        end)
    end
end

return gate
