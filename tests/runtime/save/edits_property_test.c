/* After an edit, what play changed stays, and the rest is as the new build makes it. Play here does the same
 * whatever the design, and sets no value that a design has. So playing, editing and loading must give what
 * playing the edited game gives. */
#include "tests/runtime/save/playing.h"

TestSuite(saves_edited, .init = small_game_enter, .fini = scratch_leave);

#define GAMES 12

/* In the files below, $X stands for a number that an edit may change, and <X...> for text that one may add or
 * cut. */
typedef struct {
    uint32_t choices['z' + 1];
} Design;

static const char *const files[][2] = {
    {"Small.TPF", "troglodyte project 2\nname = \"Small\"\nscreen = 128 64\nlevel = \"One.TLF\"\n"
                  "var coins = 0\nvar price = $a\n<Avar lives = 3\n>"},
    {"Thing.TOF",
     "troglodyte object 2\nname = \"Thing\"\nvar worth = $b\n<Bvar weight = 2\n>script \"thing.lua\"\n"},
    {"Lava.TOF", "troglodyte object 2\ntileset {\nimage = \"things.png\"\ntile_size = 32 32\n}\n"},
    {"Main.TSF",
     "troglodyte scene 2\nid = 1\nname = \"Main\"\norientation = platform\ngrid = 64\nnext_id = <C1>9\n"
     "use Thing = \"Thing.TOF\"\nuse Box = \"Box.TOF\"\nscript \"main.lua\"\n"
     "tileset 1 = \"Ground.TOF\"\ntileset <D1>50 = \"Lava.TOF\"\n"
     "layer 1 {\ntiles ground { row 2 = 1 }\n"
     "<Eobject Thing { id = 1; name = \"brief\" }\n>"
     "object Thing { id = 2; name = \"one\"; at = $c $d; rotation = $e }\n"
     "object Thing { id = 3; name = \"two\"; at = $f 0; var worth = $g }\n"
     "<Fobject Thing { id = 4; name = \"late\" }\n>}\n"},
    {"thing.lua",
     "<G-- A comment.\n>return {init = function(self)\n"
     "  self.body = {hp = $h, arms = {$i, 0}<H, legs = 2>}\n"
     "  self.order, self.state, self.cost, self.rich = $j, 'new', game.vars.price, game.vars.coins\n"
     "  <Iself.fresh = true>\nend}\n"},
    {"main.lua",
     "local IDLE<J_MODE>, RUN<K_MODE> = {}, {}\n"
     "local Sword<L2> = {} Sword<L2>.__index = Sword<L2> function Sword<L2>.cut() end\n"
     "local LAVA, a, b = <D1>50\n"
     "local function known() return {idle = IDLE<J_MODE>, run = RUN<K_MODE>, sword = Sword<L2>} end\n"
     "local function spawn(who, x) local o = scene.spawn('Box', x, 0) o.who, o.hp = who, $k return o end\n"
     "local s = {}\n"
     "function s.init(self)\n"
     "  self.stats = {hp = $l, speed = $m, inner = {a = $n, b = $o}<M, mana = 5>}\n"
     "  self.quests = {<N{name = 'first'}, >{name = 'a', pay = $p}, {name = 'b', pay = $q}<O, {name = "
     "'last'}>}\n"
     "  self.words, self.row = {<P'y', >'a', 'b', <Q'x', >'c'}, {$r, $s, $t}\n"
     "  self.mode, self.foes, self.bag = known().idle, scene.all('Thing'), {}\n"
     "  game.vars.purse = {gold = $u, gems = $v}\n"
     "  <Rspawn('extra', 500)> a, b = spawn('a', $w), spawn('b', $x)\n"
     "  scene.set_tile('ground', $y, 0, LAVA + 1)\n"
     "end\n"
     "function s.update(self)\n"
     "  if not self.played then self.played = true require('play')(self, known(), LAVA, a, b) end\n"
     "  local cells, names = {}, {}\n"
     "  for x = 0, 63 do cells[x + 1] = scene.tile('ground', x, 0) end\n"
     "  for name, held in pairs(known()) do names[held] = name end\n"
     "  print(require('show')({self, game.vars, scene.all(), scene.get(b.id) == b, cells}, names, true))\n"
     "end\nreturn s\n"},
};

static const char *const deeds[] = {
    "self.stats.hp = 1000",
    "self.stats.inner.a, self.stats.inner.new = 1001, {}",
    "self.stats.speed = nil",
    "local i = place(self.quests, 'b') if i then self.quests[i].done = true end",
    "local i = place(self.quests, 'a') if i then table.remove(self.quests, i) end",
    "table.insert(self.quests, {name = 'found'})",
    "table.insert(self.words, 'w')",
    "local i = place(self.words, 'b') if i then table.remove(self.words, i) end",
    "self.row[2] = 1002",
    "self.mode = known.run",
    "table.insert(self.bag, setmetatable({}, known.sword))",
    "game.vars.purse.gold = 1003",
    "game.vars.coins = game.vars.coins + 1000",
    "one.x, one.y = 1004, 1005",
    "one.worth, one.order, one.state = 1006, 1007, nil",
    "one.body.hp, one.body.arms[2] = 1008, 1009",
    "if scene.find('two') then scene.find('two'):remove() end",
    "table.insert(self.foes, scene.spawn('Thing', 1011, 0))",
    "scene.spawn('Thing', 1012, 0).body.hp = 1013",
    "a:remove()",
    "b.hp = 1014",
    "scene.set_tile('ground', 60, 0, LAVA + 2)",
};

static void write_file(const char *path, const char *text, const Design *design) {
    Buffer file = {0};
    for (; *text; text++) {
        if (*text == '$') {
            buffer_format(&file, "%u", 1 + design->choices[(int)*++text] % 50);
        } else if (*text == '<' && design->choices[(int)*++text] % 2) {
            text = strchr(text, '>');
        } else if (*text != '>' && (text[-1] != '<')) {
            buffer_append_char(&file, *text);
        }
    }
    scratch_write(path, buffer_text(&file));
    buffer_free(&file);
}

static void build(const Design *design) {
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        write_file(files[index][0], arena_format(scratch_arena(), "\n%s", files[index][1]) + 1, design);
    }
    small_game_build();
}

static void edit(Design *design, uint64_t *random, uint32_t one_in) {
    for (size_t index = 0; index < COUNT_OF(design->choices); index++) {
        design->choices[index] =
            random_below(random, one_in) ? design->choices[index] : random_below(random, 1000);
    }
}

static void write_play(uint64_t *random) {
    const char *text =
        "local function place(list, name)\n"
        "  for i, item in ipairs(list) do if item == name or item.name == name then return i end end\n"
        "end\n"
        "return function(self, known, LAVA, a, b)\n  local one = scene.find('one')\n";
    for (int count = 0; count < 14; count++) {
        text = arena_format(scratch_arena(), "%s  do %s end\n", text,
                            deeds[random_below(random, COUNT_OF(deeds))]);
    }
    scratch_write("play.lua", arena_format(scratch_arena(), "%send\n", text));
}

/* Each game is edited twice, and saved again in between. */
static void check_game(uint64_t seed) {
    uint64_t random = seed;
    Design design = {0};
    OpenGame open;
    write_play(&random);
    edit(&design, &random, 1);
    build(&design);
    play_from_start(&open, 2);
    for (int round = 1; round <= 2; round++) {
        cr_assert(game_write_save(open.game, "slot"), "%s", records_text(&open.records));
        small_game_close(&open);
        edit(&design, &random, 3);
        build(&design);
        play_from_start(&open, 1);
        const char *expected = play_take_printed(&open);
        small_game_close(&open);
        play_from_slot(&open, "slot");
        play_steps(&open, 1);
        assert_same_text(play_take_printed(&open), expected,
                         arena_format(scratch_arena(), "seed %d, edit %d", (int)seed, round));
    }
    small_game_close(&open);
}

Test(saves_edited, loading_after_an_edit_is_playing_the_edited_game) {
    write_show_module();
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        check_game(seed);
    }
}
