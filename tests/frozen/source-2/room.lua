return { start = function() print(scene.name, game.vars.coins) game.quit() end }
