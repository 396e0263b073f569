local story = require("lib.story")

local gate = {}

local function open(self)
    self.state = "open"
    self:drop("collider")
end

-- The camera goes to watch it rise.
function gate.message(self, name)
    if name ~= "open" then
        return
    end
    story.play(function()
        local from_x = camera.x
        camera.follow(nil)
        for step = 1, 30 do
            camera.x = from_x + (self.x - from_x) * step / 30
            game.wait()
        end
        self:animate("rise")
        self:play("rumble")
        game.wait(1)
        open(self)
        camera.follow(scene.find("hero"))
        print("opened the gate in " .. scene.name)
    end)
end

return gate
