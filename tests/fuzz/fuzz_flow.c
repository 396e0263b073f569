/* The checker of whole games, on any text as the script of one type in one scene. */
#include "formats/text/source.h"
#include "trogc/flow/flow.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Arena arena = {.sink = &sink};
    GameScript script = {
        1, source_decode(&arena, "a.lua", (Bytes){data, size}, NULL, &(Diagnostics){.sink = &sink}),
        .is_tentative = false};
    const GameScript *scripts[] = {&script};
    const char *names[] = {"a"};
    GameType types[] = {{2, "Hero", .frame_count = 2, .scripts = {scripts, 1}},
                        {3, "Main", .is_scene = true, .scripts = {scripts, 1}}};
    GameDeclaration declarations[] = {
        {DECLARED_VAR, "speed", .value = {VALUE_INTEGER, .integer = 1}},
        {DECLARED_MEMBER, "name", {VALUE_STRING, .string = "hero"}, .scene = &types[1]},
        {DECLARED_CONDITION, "state", .value = {VALUE_STRING, .string = "a"}}};
    GameUse use = {"Hero", &types[0]};
    GameLink link = {"a", &script};
    script.links.items = &link;
    script.links.count = 1;
    types[0].declarations.items = declarations;
    types[0].declarations.count = sizeof declarations / sizeof *declarations;
    types[0].names[NAMES_SOUND] = types[1].names[NAMES_LEVEL] = (StringList){names, 1};
    types[1].uses.items = &use;
    types[1].uses.count = 1;
    GameModel model = {2027, {&script, 1}, .types = {types, 2}};
    if (script.source) {
        flow_check(&arena, &model, (FlowOptions){.lists_uses = true}, &(FlowResult){0});
    }
    arena_free(&arena);
    return 0;
}
