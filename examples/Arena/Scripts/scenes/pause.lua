local look = require("lib.look")
local menu = require("lib.menu")

local pause = {}

local function give_up()
    game.transition("fade")
    game.go("Title")
end

local ITEMS = {
    { label = "Resume", choose = function() game.pop() end },
    { label = "Options", choose = function() game.push("Options") end },
    { label = "Give up", choose = give_up },
}

function pause:init()
    self.menu = menu.new(178, 124, 124)
end

function pause:update()
    if input.pressed("pause") then
        game.pop()
    elseif menu.update(self.menu, ITEMS) then
        self:play("blip")
    end
end

function pause:draw()
    look.window("Paused", 90, 140, 87)
    menu.draw(self.menu, ITEMS)
end

return pause
