local C = setmetatable({}, { __call = function(c, ...) return setmetatable({ ... }, c) end })
C.__index, C.__add = C, function(a, b) return a end
---@param n number|nil
function C:move(n) for k, v in pairs(self) do C[k] = v end return ("%d"):format(n) .. 1 / 0 end
local s = require("a")
return { start = function(self) self:send("a", C(1) + 2) game.run(pcall, game.wait) self.state = "b" end,
  message = function(self, name, v) if name == "a" then self:add("script", { file = "a" }) game.save(1) end end,
  collide = function(self, other) if other.type == "Hero" then other:play(self.name) scene.find("hero").frame = 3 end end,
  draw = function(self) gfx.sprite("Hero", self.speed, game.vars.x, { tint = "#f" }) end }
