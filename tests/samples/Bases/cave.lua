return {
    start = function()
        print(#scene.all("Enemy"), #scene.all("Bat"), #scene.all("Queen"), #scene.all("Boss"))
        for _, each in ipairs(scene.all("Enemy")) do
            print(each.type, each:is("Enemy"), each:is("Bat"), each:is("Rat"), each.health)
        end
    end,
}
