local a <const>, b = require "x", {1, [2] = 'b\x41\65\u{e9}\z ', c = function(...) return ... end}
for k, v in pairs(b) do goto on ::on:: end -- trogc: allow undefined-global
repeat local d = [==[x]==] until d or unpack or table.unpack --[[ c ]]
while not a do break end
function b:update() self:add("sound", {name = "n", file = "f"}) gfx.text("t", 0x1p1, 1e-2, {font = "f"}) end
if a then game.go("A", "B") elseif _G.x then rawset(_G, "y", 1) else pcall(require, "z") end
return b
