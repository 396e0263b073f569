local shot = {}

local function burst(self)
    self:emit("sparks")
    self:remove()
end

-- The collider's `meets` has chosen whom it can hurt.
function shot:collide(other)
    if other:hurt(self) then
        burst(self)
    end
end

-- A crate's tile says, in the Tiled tile set, which cell it becomes.
function shot:hit(contact)
    if contact.vars.breaks_into then
        scene.set_tile(contact.tiles, contact.column, contact.row, contact.vars.breaks_into)
        self:emit("splinters")
        self:play("crack", { pitch = 0.6 })
    end
    burst(self)
end

return shot
