-- A conditional script: followed while the state is "lit".
local burning = {}

function burning.start(self)
    self:animate("burn")
    self:play("crackle")
end

return burning
