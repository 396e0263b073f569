#include "base/geometry.h"

#include <math.h>

#include "base/portable_math.h"

Vector direction_of_degrees(double degrees) {
    static const Vector quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (degrees == 0 || !isfinite(degrees)) {
        return quarters[0];
    }
    double angle = fmod(degrees, 360);
    if (fmod(angle, 90) == 0) {
        return quarters[((int)angle / 90 + 4) % 4];
    }
    return (Vector){portable_cos(angle * (PI / 180)), portable_sin(angle * (PI / 180))};
}
