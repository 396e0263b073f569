local fair = {}

function fair.start()
    camera.follow(scene.get(1), { lag = 0.3, dead_zone = 5 })
end

function fair.update(self)
    camera.zoom = 1 + input.value("right")
    if input.pressed("jump") then
        self:play("other", { fade = 0.4, pitch = 1.37 })
        game.volume("effects", game.vars.x)
        game.save("fair")
    elseif input.pressed("action") then
        game.transition(input.down("left") and "iris" or "crossfade", 0.4)
        game.load("fair")
    end
    if game.frame() % 100 == 0 then
        print(game.text("{count} lamp", { count = game.vars.x + 2, plural = "{count} lamps" }), input.text())
    end
end

function fair.draw()
    local x = game.vars.x
    gfx.panel("Blade", 4, 4, 40 + 60 * x, 30, { opacity = 0.7 })
    gfx.clip(0, 0, 300, 170)
    gfx.circle(280, 150, 50 * x, { color = "#ff0", fill = false, width = 3, blend = "add" })
    gfx.polygon({ 200, 6, 300 * x, 60, 150, 90 * x, 260, 40 }, { color = "#80ff80c0", blend = "multiply" })
    gfx.line(0, 0, 500 * x, 300, { color = "#f44", width = 2, world = true })
end

return fair
