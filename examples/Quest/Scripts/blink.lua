-- A conditional script: followed only while the state is "hurt", which it ends after a moment.
local blink = {}

local STEPS = 80

-- A loaded game starts its scripts again, and the blinking goes on from where it was.
function blink.start(self)
    self.blink_steps = self.blink_steps or STEPS
end

function blink.update(self)
    self.blink_steps = self.blink_steps - 1
    self.opacity = self.blink_steps // 4 % 2 == 0 and 1 or 0.3
    if self.blink_steps == 0 then
        self.state = nil
    end
end

function blink.stop(self)
    self.opacity, self.blink_steps = 1, nil
end

return blink
