-- Walking in eight directions.
local kit = require("lib.hero_kit")
local story = require("lib.story")

local walker = {}

local STANDING_FRAMES = { down = 0, up = 4, right = 8, left = 12 }

function walker.start(self)
    self.facing = self.facing or "down"
    kit.arrive(self)
end

local function animate(self, across, down)
    if across ~= 0 then
        self.facing = across < 0 and "left" or "right"
    elseif down ~= 0 then
        self.facing = down < 0 and "up" or "down"
    else
        self.frame = STANDING_FRAMES[self.facing]
        return
    end
    self:animate(self.facing)
end

function walker.update(self)
    if story.busy then
        self.vx, self.vy = 0, 0
        animate(self, 0, 0)
        return
    end
    local across, down = kit.axis("left", "right"), kit.axis("up", "down")
    animate(self, across, down)

    -- The keys point along the screen. Isometric ground is turned by 45 degrees to it.
    local x, y = across, down
    if self.isometric then
        x, y = down + across, down - across
    end
    local length = math.max(1, math.sqrt(x * x + y * y))
    self.vx, self.vy = x / length * self.speed, y / length * self.speed

    if self.layer == 1 and kit.tile_vars("ground", self.x, self.y - 3).hurts then
        self:send("hit")
    end
end

return walker
