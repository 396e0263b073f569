local room = {}

function room.start()
    print("ready")
end

function room.update(self)
    for _, action in ipairs({ "left", "right", "jump", "action", "fire" }) do
        if input.pressed(action) then
            print("pressed " .. action)
        end
    end
    local x, y, down = input.pointer()
    if down and not self.was_down then
        print(("click at %.0f %.0f"):format(x, y))
    end
    self.was_down = down
    if input.pressed("up") then
        print("rolled " .. math.random(1000000))
    end
    if input.pressed("down") then
        game.quit()
    end
end

return room
