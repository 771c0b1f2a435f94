function love.conf(settings)
    settings.window.title = "Coins and slimes: a hitgrid example"
    settings.window.width, settings.window.height = 800, 480
    settings.window.msaa = 4
    settings.modules.audio = false
end
