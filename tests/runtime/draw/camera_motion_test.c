/* How the camera follows and shakes, by where things are in each frame. */
#include "tests/runtime/draw/stage.h"

#include "runtime/game/game.h"

TestSuite(camera_motion, .init = scratch_enter, .fini = scratch_leave);

#define FRAMES 150

/* The first pixel of each colour on the screen, in each frame; -1 where there is none. */
typedef struct {
    Vector hero[FRAMES]; /* red */
    Vector pet[FRAMES];  /* green; it keeps 7.3 pixels behind the hero */
    Vector post[FRAMES]; /* blue; it stands between two pixels */
    Vector mark[FRAMES]; /* white; an image of the layer */
    Vector tag[FRAMES];  /* yellow; drawn over the hero by the script */
} Film;

static Film film;

static void build(const char *scene, const char *lua) {
    stage_art("r.png", "rrr|rrr|rrr");
    stage_art("g.png", "gg|gg");
    stage_art("b.png", "bb|bb");
    stage_art("w.png", "ww|ww");
    stage_object("Hero.TOF", "sprite { image = \"r.png\"; origin = 1 1 }");
    stage_object("Pet.TOF", "sprite { image = \"g.png\" }");
    stage_object("Post.TOF", "sprite { image = \"b.png\" }");
    Arena *arena = scratch_arena();
    stage_build("screen = 200 100",
                arena_format(arena,
                             "%s\nuse Hero = \"Hero.TOF\"; use Pet = \"Pet.TOF\"; use Post = \"Post.TOF\"\n"
                             "layer 1 { image i { file = \"w.png\"; offset = 170 70 }\n"
                             "object Hero { id = 1; at = 140 80 }; object Pet { id = 2; at = 132.7 86 }\n"
                             "object Post { id = 3; at = 175.4 92.6 } }",
                             scene),
                arena_format(arena,
                             "local hero, pet\n"
                             "function s.init() hero, pet = scene.get(1), scene.get(2) end\n"
                             "local function go(speed) hero.vx, pet.vx = speed, speed end\n"
                             "function s.draw()\n"
                             "  local x, y = camera.to_screen(hero.x, hero.y - 20)\n"
                             "  gfx.rect(x, y, 2, 2, '#ffff00')\n"
                             "end\n%s",
                             lua));
}

#define WIDE "orientation = top_down; grid = 32"

static Vector find_colour(const Image *image, Colour colour) {
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (memcmp(&image->pixels[y * image->width + x], &colour, sizeof colour) == 0) {
                return (Vector){x, y};
            }
        }
    }
    return (Vector){-1, -1};
}

static void shoot(const char *scene, const char *lua) {
    build(scene, lua);
    GameOptions options = {.diagnostics = {.sink = &(DiagnosticSink){0}}, .save_folder = "saves"};
    Game *game = game_open("Bin/Stage_L1.TBF", &options);
    cr_assert(game && game_start(game, NULL));
    Image image = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        cr_assert(game_step(game, NULL) && draw_list_render(game_draw(game), &image, &options.diagnostics));
        film.hero[frame] = find_colour(&image, (Colour){255, 0, 0, 255});
        film.pet[frame] = find_colour(&image, (Colour){0, 255, 0, 255});
        film.post[frame] = find_colour(&image, (Colour){0, 0, 255, 255});
        film.mark[frame] = find_colour(&image, (Colour){255, 255, 255, 255});
        film.tag[frame] = find_colour(&image, (Colour){255, 255, 0, 255});
    }
    image_free(&image);
    game_close(game);
}

static void expect_steady(const Vector *places, int first, const char *what) {
    cr_assert_geq(places[first].x, 0, "%s is not shown", what);
    for (int frame = first; frame < FRAMES; frame++) {
        cr_assert(places[frame].x == places[first].x && places[frame].y == places[first].y,
                  "%s moves in frame %d", what, frame);
    }
}

/* The ground never scrolls back, and the post keeps its place on it. */
static void expect_firm_ground(void) {
    for (int frame = 1; frame < FRAMES; frame++) {
        cr_assert(film.mark[frame].x >= 0 && film.mark[frame].x <= film.mark[frame - 1].x, "frame %d", frame);
        cr_assert_eq(film.post[frame].x - film.mark[frame].x, film.post[0].x - film.mark[0].x, "frame %d",
                     frame);
    }
}

Test(camera_motion, nothing_trembles_however_the_camera_keeps_up) {
    const char *const ways[] = {
        "camera.follow(hero) end",
        "camera.follow(hero, {lag = 0.11}) end",
        "camera.follow(hero, {dead_zone = 3.4, offset = {0.3, 0}}) end",
        "camera.x, camera.y = hero.x, hero.y end function s.update() camera.x = camera.x * 0.8 + hero.x * "
        "0.2 end",
    };
    for (int trial = 0; trial < 8; trial++) {
        shoot(WIDE, arena_format(scratch_arena(), "function s.start() go(%d); camera.zoom = %g; %s",
                                 trial % 2 ? 35 : 25, trial % 2 ? 1.0 : 1.5, ways[trial / 2]));
        int settled = trial < 2 ? 0 : 80;
        expect_steady(film.hero, settled, ways[trial / 2]);
        expect_steady(film.pet, settled, ways[trial / 2]);
        if (trial < 6) {
            expect_steady(film.tag, settled, "the tag");
        }
        expect_firm_ground();
    }
}

Test(camera_motion, what_scripts_draw_in_the_scene_holds_its_place_too) {
    const char *const tags[] = {
        "gfx.rect(x, y, 3, 3, style)",
        "gfx.circle(x, y, 3, style)",
        "gfx.line(x, y, 280, 64, style)",
        "gfx.polygon({x, y, x + 9.3, y, x, y + 9.3}, style)",
        "gfx.text('H', x, y - 9, style)",
        "gfx.sprite(hero, x, y, {world = true, flash = '#ff0'})",
        "gfx.clip(x, y, 3, 3, {world = true}) gfx.rect(0, 0, 200, 100, '#ff0') gfx.clip()",
    };
    for (size_t trial = 0; trial < COUNT_OF(tags); trial++) {
        shoot(WIDE, arena_format(
                        scratch_arena(),
                        "function s.start() go(25); camera.zoom = %g; camera.follow(hero, {lag = 0.11}) end\n"
                        "function s.draw()\n"
                        "  local x, y, style = hero.x - 4.3, hero.y - 20, {color = '#ff0', world = true}\n"
                        "  %s gfx.rect(174.2, 89, 2, 2, {color = '#00f', world = true})\n"
                        "end",
                        trial % 2 ? 1.5 : 1.0, tags[trial]));
        expect_steady(film.tag, 80, tags[trial]);
        expect_firm_ground();
    }
}

Test(camera_motion, it_trails_by_the_lag_and_comes_to_rest) {
    shoot(WIDE, "function s.start() go(60); camera.follow(hero, {lag = 0.1, offset = {x = 10, y = -5}}) end\n"
                "function s.update() if game.frame() == 60 then go(0) end end");
    cr_expect(film.hero[59].x == 99 - 10 + 6 && film.hero[59].y == 49 + 5);
    expect_steady(film.hero, 100, "the hero");
    cr_expect_eq(film.hero[100].x, 99 - 10);
}

Test(camera_motion, it_stands_still_within_the_dead_zone) {
    shoot(WIDE, "function s.start() go(60); camera.follow(hero, {dead_zone = {20, 0}}) end\n"
                "function s.update() if game.frame() == 50 then go(-60) end end");
    cr_expect(film.mark[19].x == film.mark[0].x && film.mark[20].x == film.mark[0].x - 1);
    cr_expect(film.hero[49].x == 99 + 20 && film.hero[100].x == 99 - 20);
    cr_expect_eq(film.mark[89].x, film.mark[49].x);
}

Test(camera_motion, a_room_of_one_screen_shakes_within_bounds_and_then_is_as_before) {
    shoot("orientation = top_down; grid = 8; block = 25 25; size = 8 4",
          "function s.update()\n"
          "  if game.frame() == 10 then camera.shake(6, 0.5) end\n"
          "  if game.frame() == 11 then camera.shake(1, 2) end\n"
          "  assert(camera.x == 100 and camera.y == 50)\n"
          "end");
    double widest = 0;
    for (int frame = 10; frame < 40; frame++) {
        Vector offset = {film.mark[frame].x - 170, film.mark[frame].y - 70};
        double most = ceil(6.0 * (40 - frame) / 30);
        cr_assert(offset.x != 0 && fabs(offset.x) <= most && fabs(offset.y) <= most, "frame %d", frame);
        cr_assert(film.hero[frame].x == film.hero[0].x + offset.x && film.tag[frame].y == 60 + offset.y);
        widest = fmax(widest, fabs(offset.x));
    }
    cr_expect_geq(widest, 5);
    expect_steady(film.mark, 40, "the room");
    cr_expect(film.mark[40].x == 170 && film.mark[40].y == 70);
}

Test(camera_motion, shaking_draws_no_random_numbers) {
    const char *lua = "function s.update() camera.shake(%d, 1); print(math.random(1000000)) end";
    const char *printed[2];
    for (int pixels = 0; pixels < 2; pixels++) {
        build(WIDE, arena_format(scratch_arena(), lua, pixels));
        printed[pixels] = run_ok("trogplay . --headless --frames 9 --screenshot %d.png", pixels);
    }
    cr_expect(strlen(printed[0]) > 9 && strcmp(printed[0], printed[1]) == 0);
    cr_expect_eq(run("cmp 0.png 1.png").status, 1);
}

Test(camera_motion, a_loaded_game_goes_on_easing_and_shaking) {
    build(WIDE, "function s.start() go(90); camera.follow(hero, {lag = 0.5, dead_zone = 4, offset = 3}) end\n"
                "function s.update(self) self.age = (self.age or 0) + 1\n"
                "  if self.age == 15 then camera.shake(9, 0.5) end\n"
                "  if self.age == 20 then game.save() end\n"
                "  print(camera.x, camera.to_screen(0.25, 0.25))\n"
                "end");
    const char *first = run_ok("trogplay . --headless --save-dir saves --frames 60 | tail -n 40");
    cr_expect_str_eq(run_ok("trogplay . --headless --save-dir saves --load 1 --frames 40"), first);
}
