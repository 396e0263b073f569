local field = {}

local function change_and_save(self)
    local hero = scene.find("hero")
    hero.bag = { "rope", 2, 0.25, false, friend = scene.spawn("Hero", 70, 30) }
    hero:play("jump")
    scene.find("doomed"):remove()
    scene.set_tile("ground", 90, 1, 3)
    game.vars.coins = 42
    self.saved = true
    game.save("frozen")
end

function field.start(self)
    local hero = scene.find("hero")
    print(scene.name, scene.id, scene.object_count(), hero.speed, hero.layer, input.down("dash"))
    print(game.vars.coins, game.vars.ratio, game.vars.motto, select(2, scene.tile("ground", 99, 5)).kind)
    if self.saved then
        print(hero.x, hero.y, hero.bag.friend.id, table.unpack(hero.bag))
        print((scene.tile("ground", 90, 1)), math.random(1000))
    end
end

function field.update(self)
    self.steps = (self.steps or 0) + 1
    if self.steps == 30 then
        change_and_save(self)
    elseif self.steps == 40 then
        game.video("clip")
    elseif self.steps == 50 then
        game.next_level()
    end
end

return field
