/* Draws the same lists at 1080p with the software renderer and with pixman: `bench-drawing SEED ROUNDS`. Each
 * line of the output has a measure, our median and pixman's, in milliseconds. It fails if the two pictures
 * differ by more than rounding does. */
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/platform/os.h"
#include "base/sort.h"
#include "runtime/draw/render.h"

#define WIDTH 1920
#define HEIGHT 1080
#define PLANES 4
#define SPRITES 1000
#define SPRITE_SIDE 64
#define MOST_ROUNDS 1000

/* Ours, and a premultiplied copy for pixman. */
typedef struct {
    Image image; /* first, so that a command leads to the whole */
    pixman_image_t *copy;
} Picture;

typedef struct {
    const char *name;
    clockid_t clock;
    RenderPlan plan;
} Way;

static Picture picture_new(int width, int height, pixman_format_code_t format) {
    Picture picture = {{width, height, calloc((size_t)width * height, sizeof(Colour)), 0},
                       pixman_image_create_bits(format, width, height, NULL, 0)};
    if (picture.image.pixels == NULL || picture.copy == NULL) {
        abort();
    }
    return picture;
}

static void picture_set(Picture *picture, int x, int y, uint8_t alpha) {
    Colour colour = {(uint8_t)(3 * x), (uint8_t)(3 * y), (uint8_t)(lrand48() % 32), alpha};
    size_t place = (size_t)y * picture->image.width + x;
    picture->image.pixels[place] = colour;
    pixman_image_get_data(picture->copy)[place] =
        (uint32_t)alpha << 24 | channel_product(colour.red, alpha) << 16 |
        channel_product(colour.green, alpha) << 8 | channel_product(colour.blue, alpha);
}

/* No pixel of a translucent one is clear or opaque, so neither renderer can skip any. */
static Picture plane_new(bool is_opaque) {
    Picture plane = picture_new(WIDTH, HEIGHT, PIXMAN_a8r8g8b8);
    for (int place = 0; place < WIDTH * HEIGHT; place++) {
        picture_set(&plane, place % WIDTH, place / WIDTH, is_opaque ? 255 : (uint8_t)(64 + lrand48() % 128));
    }
    return plane;
}

static Picture sprite_new(void) {
    Picture sprite = picture_new(SPRITE_SIDE, SPRITE_SIDE, PIXMAN_a8r8g8b8);
    for (int place = 0; place < SPRITE_SIDE * SPRITE_SIDE; place++) {
        picture_set(&sprite, place % SPRITE_SIDE, place / SPRITE_SIDE, 255);
    }
    return sprite;
}

/* It has scrolled, and so wraps around. */
static void add_plane(DrawList *list, const Picture *plane, int scrolled) {
    draw_list_add_image(list, &plane->image, (Box){-scrolled, 0, WIDTH, HEIGHT});
    draw_list_add_image(list, &plane->image, (Box){WIDTH - scrolled, 0, WIDTH, HEIGHT});
}

static void add_sprite(DrawList *list, const Picture *sprite) {
    Vector turn = direction_of_degrees(360 * drand48());
    Transform transform = {.xx = 1.5 * turn.x, .xy = -1.5 * turn.y, .yx = 1.5 * turn.y, .yy = 1.5 * turn.x};
    transform.x = WIDTH * drand48() - (transform.xx + transform.xy) * SPRITE_SIDE / 2;
    transform.y = HEIGHT * drand48() - (transform.yx + transform.yy) * SPRITE_SIDE / 2;
    draw_list_add(list, &(DrawCommand){.image = &sprite->image,
                                       .source = {0, 0, SPRITE_SIDE, SPRITE_SIDE},
                                       .transform = transform,
                                       .tint = colour_faded(OPAQUE_WHITE, 0.6)});
}

static void composite_turned(const DrawCommand *command, pixman_image_t *source, pixman_image_t *target) {
    const Transform *to = &command->transform;
    Box bounds = picture_bounds(to, command->source.width, command->source.height);
    int left = (int)floor(bounds.x);
    int top = (int)floor(bounds.y);
    struct pixman_f_transform forward = {
        {{to->xx, to->xy, to->x - left}, {to->yx, to->yy, to->y - top}, {0, 0, 1}}};
    struct pixman_f_transform inverse;
    pixman_transform_t fixed;
    pixman_f_transform_invert(&inverse, &forward);
    pixman_transform_from_pixman_f_transform(&fixed, &inverse);
    pixman_image_set_transform(source, &fixed);
    pixman_image_t *mask =
        pixman_image_create_solid_fill(&(pixman_color_t){.alpha = command->tint.alpha * 257});
    pixman_image_composite32(PIXMAN_OP_OVER, source, mask, target, 0, 0, 0, 0, left, top,
                             (int)ceil(bounds.x + bounds.width) - left,
                             (int)ceil(bounds.y + bounds.height) - top);
    pixman_image_unref(mask);
}

/* The first plane is opaque, so pixman copies it and needs no background. */
static void render_with_pixman(const DrawList *list, pixman_image_t *target) {
    for (size_t index = 0; index < list->commands.count; index++) {
        const DrawCommand *command = &list->commands.items[index];
        pixman_image_t *source = ((const Picture *)command->image)->copy;
        if (command->tint.alpha < 255) {
            composite_turned(command, source, target);
        } else {
            pixman_op_t operation =
                command->image == list->commands.items[0].image ? PIXMAN_OP_SRC : PIXMAN_OP_OVER;
            pixman_image_composite32(operation, source, NULL, target, 0, 0, 0, 0, (int)command->transform.x,
                                     0, WIDTH, HEIGHT);
        }
    }
}

static bool pictures_agree(const Picture *screen) {
    const uint32_t *theirs = pixman_image_get_data(screen->copy);
    int different = 0;
    for (int place = 0; place < WIDTH * HEIGHT; place++) {
        different += abs(screen->image.pixels[place].green - (int)(theirs[place] >> 8 & 0xff)) > 4;
    }
    return different < WIDTH * HEIGHT / 1000;
}

static double now_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static double median(double *times, size_t count) {
    sort_stably(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

static bool measure(const char *name, const DrawList *list, Picture *screen, size_t rounds) {
    const Way ways[] = {
        {"wall time", CLOCK_MONOTONIC, render_plan(list, os_processor_count())},
        {"processor time on one thread", CLOCK_THREAD_CPUTIME_ID, render_plan(list, 1)},
    };
    for (const Way *way = ways; way < ways + COUNT_OF(ways); way++) {
        double ours[MOST_ROUNDS];
        double theirs[MOST_ROUNDS];
        for (size_t round = 0; round < rounds; round++) {
            double start = now_ms(way->clock);
            render_as_planned(list, &screen->image, way->plan);
            double middle = now_ms(way->clock);
            render_with_pixman(list, screen->copy);
            ours[round] = middle - start;
            theirs[round] = now_ms(way->clock) - middle;
        }
        if (!pictures_agree(screen)) {
            fprintf(stderr, "%s: the pictures differ\n", name);
            return false;
        }
        printf("%s, %s\t%f\t%f\n", name, way->name, median(ours, rounds), median(theirs, rounds));
    }
    return true;
}

int main(int count, char **arguments) {
    size_t rounds = count == 3 ? strtoul(arguments[2], NULL, 10) : 0;
    if (rounds < 1 || rounds > MOST_ROUNDS) {
        fprintf(stderr, "usage: bench-drawing SEED ROUNDS, with 1 to %d rounds\n", MOST_ROUNDS);
        return 2;
    }
    srand48(strtol(arguments[1], NULL, 10));
    Picture screen = picture_new(WIDTH, HEIGHT, PIXMAN_a8r8g8b8);
    Picture sprite = sprite_new();
    Picture planes[PLANES];
    DrawList layered = {0};
    draw_list_begin(&layered, (Size){WIDTH, HEIGHT}, OPAQUE_BLACK);
    for (int index = 0; index < PLANES; index++) {
        planes[index] = plane_new(index == 0);
        add_plane(&layered, &planes[index], 101 * (index + 1));
    }
    DrawList crowded = {0};
    draw_list_begin(&crowded, (Size){WIDTH, HEIGHT}, OPAQUE_BLACK);
    add_plane(&crowded, &planes[0], 0);
    for (int index = 0; index < SPRITES; index++) {
        add_sprite(&crowded, &sprite);
    }
    return !(measure("1,000 turned sprites at 1080p", &crowded, &screen, rounds) &&
             measure("Four planes at 1080p", &layered, &screen, rounds));
}
