local flutter = {}

function flutter.update(self, dt)
    self.flight_time = (self.flight_time or 0) + dt
    self.vy = math.cos(self.flight_time * 3) * 30
end

return flutter
