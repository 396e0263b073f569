/* Lighting in software. The light on a pixel is the ambient colour plus, for each light, its colour times
 * (1 - d * d)^2, where d is the distance from its centre in radii. The sum, up to white, multiplies the
 * pixel.
 *
 * The light is summed for one small tile at a time, so it needs no picture of its own and stays in the cache.
 * A pixel's value does not depend on its tile. The inner loops have a fixed length and 16-bit numbers, which
 * compilers turn into vector instructions. */
#include <assert.h>
#include <string.h>

#include "runtime/draw/render.h"

#define TILE_SIDE LIGHT_TILE_SIDE
#define ONE 0x7fff /* a whole radius, squared */

typedef struct {
    int16_t red[TILE_SIDE];
    int16_t green[TILE_SIDE];
    int16_t blue[TILE_SIDE];
} LightRow;

/* Gives, for the pixels from `first`, the square of the distance from the middle of a light that lies between
 * `from` and `to`, up to ONE; and the least of those. */
static int16_t square_distances(int16_t *squares, int32_t first, int32_t from, int32_t to) {
    int64_t diameter = (int64_t)to - from;
    int64_t scale = ((int64_t)1 << 40) / diameter;
    int16_t least = ONE;
    for (int32_t index = 0; index < TILE_SIDE; index++) {
        int64_t halves = 2 * ((int64_t)first + index) + 1 - from - to;
        int64_t distance = (halves < 0 ? -halves : halves) * scale >> 24; /* a radius is 2^16 */
        squares[index] = (int16_t)(distance < 0x10000 ? distance * distance >> 17 : ONE);
        least = (int16_t)(squares[index] < least ? squares[index] : least);
    }
    return least;
}

static inline uint16_t high_product(uint16_t first, uint16_t second) {
    return (uint16_t)((uint32_t)first * second >> 16);
}

static inline void brighten(int16_t *restrict light, const uint16_t *restrict strengths, uint16_t channel) {
    for (int x = 0; x < TILE_SIDE; x++) {
        int16_t sum = (int16_t)(light[x] + high_product(strengths[x], channel));
        light[x] = (int16_t)(sum < UINT8_MAX ? sum : UINT8_MAX);
    }
}

/* `room` is what the row's own distance leaves of ONE. In one loop, GCC would widen the products. */
static void light_row(LightRow *restrict row, const int16_t *restrict across, int16_t room,
                      const uint16_t *restrict channels) {
    uint16_t strengths[TILE_SIDE];
    for (int x = 0; x < TILE_SIDE; x++) {
        int16_t left = (int16_t)(room - across[x]);
        uint16_t nearness = (uint16_t)(2 * (left > 0 ? left : 0));
        strengths[x] = high_product(nearness, nearness);
    }
    brighten(row->red, strengths, channels[0]);
    brighten(row->green, strengths, channels[1]);
    brighten(row->blue, strengths, channels[2]);
}

/* A strength never quite reaches 1, so one more is needed for a light's middle to have its full colour. */
static uint16_t channel_of(uint8_t value, uint8_t alpha) {
    return (uint16_t)(channel_product(value, alpha) + 1);
}

static void add_light(LightRow *rows, Clip tile, const Patch *light) {
    int16_t across[TILE_SIDE];
    int16_t down[TILE_SIDE];
    int16_t nearest = square_distances(across, tile.left, light->box.left, light->box.right);
    square_distances(down, tile.top, light->box.top, light->box.bottom);
    Colour tint = light->tint;
    const uint16_t channels[] = {channel_of(tint.red, tint.alpha), channel_of(tint.green, tint.alpha),
                                 channel_of(tint.blue, tint.alpha)};
    for (int32_t y = 0; y < tile.bottom - tile.top; y++) {
        int16_t room = (int16_t)(ONE - down[y]);
        if (room > nearest) {
            light_row(&rows[y], across, room, channels);
        }
    }
}

/* As channel_product, in 16 bits. */
static inline uint16_t lit(uint16_t channel, uint16_t light) {
    uint16_t product = (uint16_t)(channel * light + 128);
    return (uint16_t)(product + (product >> 8)) >> 8;
}

/* Takes a pixel as two halves of two channels each, of which the first is the low byte. */
static void multiply_row(Colour *restrict pixels, const LightRow *restrict row) {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the halves' channels would change places");
    uint16_t halves[2 * TILE_SIDE];
    uint16_t low[2 * TILE_SIDE];
    uint16_t high[2 * TILE_SIDE];
    memcpy(halves, pixels, sizeof halves);
    for (size_t x = 0; x < TILE_SIDE; x++) {
        low[2 * x] = (uint16_t)row->red[x];
        high[2 * x] = (uint16_t)row->green[x];
        low[2 * x + 1] = (uint16_t)row->blue[x];
        high[2 * x + 1] = UINT8_MAX;
    }
    for (size_t index = 0; index < COUNT_OF(halves); index++) {
        halves[index] =
            (uint16_t)(lit(halves[index] & 0xff, low[index]) | lit(halves[index] >> 8, high[index]) << 8);
    }
    memcpy(pixels, halves, sizeof halves);
}

static void multiply_tile(Image *target, Clip tile, const LightRow *rows) {
    size_t width = (size_t)(tile.right - tile.left);
    for (int32_t y = tile.top; y < tile.bottom; y++, rows++) {
        Colour *line = target->pixels + (size_t)y * target->width + tile.left;
        if (width == TILE_SIDE) {
            multiply_row(line, rows);
        } else {
            Colour padded[TILE_SIDE] = {0};
            memcpy(padded, line, width * sizeof(Colour));
            multiply_row(padded, rows);
            memcpy(line, padded, width * sizeof(Colour));
        }
    }
}

void render_light(const DrawCommand *command, Clip clip, const Patch *patches, Image *target) {
    LightRow ambient;
    for (int x = 0; x < TILE_SIDE; x++) {
        ambient.red[x] = command->tint.red;
        ambient.green[x] = command->tint.green;
        ambient.blue[x] = command->tint.blue;
    }
    for (int32_t top = clip.top; top < clip.bottom; top += TILE_SIDE) {
        for (int32_t left = clip.left; left < clip.right; left += TILE_SIDE) {
            Clip tile = clip_intersection((Clip){left, top, left + TILE_SIDE, top + TILE_SIDE}, clip);
            LightRow rows[TILE_SIDE];
            for (int y = 0; y < TILE_SIDE; y++) {
                rows[y] = ambient;
            }
            for (uint32_t index = 0; index < command->patch_count; index++) {
                const Patch *light = &patches[command->first_patch + index];
                if (!clip_is_empty(clip_intersection(light->box, tile))) {
                    add_light(rows, tile, light);
                }
            }
            multiply_tile(target, tile, rows);
        }
    }
}
