local hall = {}

local function describe(object)
    local parts = {}
    for key, value in pairs(object) do
        parts[#parts + 1] = key .. "=" .. tostring(value)
    end
    return table.concat(parts, " ") .. " raw " .. tostring(rawget(object, "x")) .. " " .. tostring(rawget(object, "vx"))
end

function hall.init(self)
    for _ = 1, 260 do
        scene.spawn("Mote", math.random(20, 940), math.random(10, 170))
        scene.spawn("Leaf", math.random(20, 940), math.random(10, 170))
    end
    self.posts = scene.all("Post")
end

function hall.start()
    camera.follow(scene.find("hero"))
end

function hall.update(self)
    local frame, posts = game.frame(), self.posts
    if frame == 20 then
        posts[1]:add("collider", { box = { -8, -24, 16, 24 }, body = "dynamic" })
        posts[1].y = 40
        posts[2].vy = -12
        rawset(posts[3], "x", 7)
        posts[4]:remove()
        posts[5]:add("script", "blade.lua")
        posts[5].turn = 45
        scene.set_tile("ground", 5, 10, 2)
    elseif frame == 90 then
        posts[1]:drop("collider")
        posts[4].x = 12
        posts[6]:drop("sprite")
        posts[7]:add("sound", { name = "call", file = "jump.wav", autoplay = true })
        camera.zoom = 0.5
    elseif frame == 120 then
        game.save("middle")
    end
    if frame % 60 == 30 then
        print(frame, scene.object_count(), scene.script_count(), game.vars.hits)
        for index = 1, 4 do
            print(describe(posts[index]))
        end
        print(describe(scene.find("hero")))
    end
end

function hall.draw()
    gfx.text(game.vars.hits, 4, 4)
    gfx.sprite(scene.find("hero"), 300, 30, { rotation = 30 })
end

return hall
