/* Routes that reach a trogplay: the picture of the file in hand, and the game in play. */
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/strings.h"
#include "editor/leave_out.h"
#include "editor/routes/routes.h"

/* One fault can uncover the next: a tile set's image, then the scene's line for the set, then its rows. */
#define MOST_VIEW_BUILDS 6

/* Nothing here names a file, so the page cannot make a player read or write one. */
static const char *const relayed_commands[] = {"status", "states", "objects", "inspect", "set",   "spawn",
                                               "remove", "add",    "drop",    "camera",  "pause", "resume",
                                               "step",   "input",  "key",     "pointer", "frame", "outlines",
                                               "break",  "output", "sound"};
static const char *const relayed_options[] = {"id",     "field",  "value",     "string",  "type", "x",
                                              "y",      "layer",  "component", "name",    "zoom", "count",
                                              "press",  "up",     "down",      "release", "hide", "width",
                                              "height", "format", "message",   "state",   "clear"};

static bool is_among(const char *word, const char *const *words, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (string_equal(word, words[index])) {
            return true;
        }
    }
    return false;
}

/* A number or a string is an option's value, and true makes it a flag. */
static bool read_options(Call *call, json_t *options, LinkMessage *message) {
    for (void *member = json_object_iter(options); member; member = json_object_iter_next(options, member)) {
        const char *name = json_object_iter_key(member);
        json_t *value = json_object_iter_value(member);
        const char *text = json_is_number(value)
                               ? arena_string(&call->arena, number_format(json_number_value(value)).text)
                               : json_string_value(value);
        if (!is_among(name, relayed_options, COUNT_OF(relayed_options)) || !(text || json_is_true(value))) {
            return call_refuse(call, STATUS_FORBIDDEN, "the editor does not pass that option on");
        }
        if (!LIST_ADD(&call->arena, &message->options, (LinkOption){name, text ? text : ""})) {
            return false;
        }
    }
    return true;
}

/* Writes the player's reply, which is JSON or nothing, as a value. */
static bool relay(Call *call, Viewer *viewer, const LinkMessage *message) {
    Buffer content = {0};
    ViewerResult result = viewer_call(viewer, message, &content);
    if (result == VIEWER_GONE) {
        call_refuse(call, STATUS_GONE, "trogplay has stopped");
    } else if (result == VIEWER_REFUSED) {
        call_refuse(call, STATUS_FAULTY, arena_string(&call->arena, buffer_text(&content)));
    } else {
        json_put_raw(call->reply, content.size > 0 ? buffer_bytes(&content) : bytes_of_text("null"));
    }
    call->reply->out->failed |= content.failed;
    buffer_free(&content);
    return result == VIEWER_DONE;
}

/* Builds into a folder of that name among the temporary files, and gives the pack of the plan's level. */
static const char *build_pack(Call *call, BuildPlan *plan, const char *folder, int level,
                              const Diagnostics *diagnostics) {
    plan->options.write_packs = true;
    plan->options.pack_folder = path_join(&call->arena, call->editor->temporary_folder, folder);
    if (!plan->options.pack_folder) {
        return NULL;
    }
    CompileResult result;
    const char *pack = NULL;
    bool built = editor_compile(call->editor, &plan->options, &result, diagnostics);
    for (size_t index = 0; built && index < result.packs.count; index++) {
        if (result.packs.items[index].level == level) {
            pack = arena_string(&call->arena, result.packs.items[index].path);
        }
    }
    compile_result_free(&result);
    return pack;
}

/* A picture must not wait for everything in it to be right. If none can be had, the first faults are why. */
static const char *build_view(Call *call, BuildPlan *plan) {
    const char *pack = NULL;
    bool may_improve = true;
    for (int count = 0; may_improve && count < MOST_VIEW_BUILDS; count++) {
        DiagnosticList problems;
        diagnostic_list_init(&problems);
        Diagnostics scope = diagnostic_list_scope(&problems, CODE_C5);
        const char *built = build_pack(call, plan, "view", 1, &scope);
        pack = built ? built : pack;
        if (count == 0) {
            diagnostic_list_replay(&problems, &call->diagnostics);
        }
        may_improve = leave_out_faults(plan, &call->arena, &call->workspace->folder, &problems);
        diagnostic_list_free(&problems);
    }
    return pack;
}

/* Saved games go among the temporary files too, so that trying a scene cannot replace a real one. */
static bool start_player(Call *call, Viewer *viewer, const char *pack, const char *mode, const char *scene) {
    const char *saves = path_join(&call->arena, call->editor->temporary_folder, "saves");
    const char *words[] = {pack, "--headless", "--save-dir", saves, mode, scene, NULL};
    return saves && viewer_start(viewer, words, &call->diagnostics);
}

static bool show(Call *call, const Draft *draft) {
    Editor *editor = call->editor;
    const Hash parts[] = {workspace_stamp(call->workspace), hash_bytes(bytes_of_text(draft->name)),
                          draft->text_hash};
    Hash wanted = hash_bytes((Bytes){(const uint8_t *)parts, sizeof parts});
    if (editor->viewer.is_running && hash_equal(wanted, editor->shown)) {
        return true;
    }
    BuildPlan plan;
    const char *pack =
        build_plan_view(&plan, &call->arena, call->workspace, draft) ? build_view(call, &plan) : NULL;
    if (!pack) {
        return false;
    }
    LinkOption options[] = {{"pack", pack}, {"view", ""}};
    Buffer ignored = {0};
    ViewerResult opened = viewer_call(
        &editor->viewer, &(LinkMessage){.name = "open", .options = {options, COUNT_OF(options)}}, &ignored);
    buffer_free(&ignored);
    editor->shown = wanted;
    return opened == VIEWER_DONE || start_player(call, &editor->viewer, pack, "--view", NULL);
}

/* Objects that are being dragged are left out of the picture, since the page draws them itself. */
static void set_omitted_visible(Call *call, const char *visible) {
    json_t *ids = json_object_get(call->body, "omit");
    for (size_t index = 0; index < json_array_size(ids); index++) {
        NumberText id = number_format(json_number_value(json_array_get(ids, index)));
        LinkOption options[] = {{"id", id.text}, {"field", "visible"}, {"value", visible}};
        Buffer ignored = {0};
        viewer_call(&call->editor->viewer,
                    &(LinkMessage){.name = "set", .options = {options, COUNT_OF(options)}}, &ignored);
        buffer_free(&ignored);
    }
}

/* "animate" has the options of the link's command. A refusal only leaves the picture still. */
static bool animate(Call *call) {
    json_t *options = json_object_get(call->body, "animate");
    LinkMessage message = {.name = "animate"};
    Buffer ignored = {0};
    bool is_sound = read_options(call, options, &message);
    if (options && is_sound) {
        viewer_call(&call->editor->viewer, &message, &ignored);
    }
    buffer_free(&ignored);
    return is_sound;
}

static bool reply_frame(Call *call, const Draft *draft, LinkMessage view) {
    Viewer *viewer = &call->editor->viewer;
    if (!show(call, draft) || !animate(call)) {
        return false;
    }
    json_begin_object(call->reply);
    json_key(call->reply, "outlines");
    view.name = "outlines";
    if (json_is_false(json_object_get(call->body, "outlines"))) {
        json_put_null(call->reply);
    } else if (!relay(call, viewer, &view)) {
        return false;
    }
    reply_hash(call, "revision", draft->text_hash);
    json_key(call->reply, "frame");
    view.name = "frame";
    if (json_is_true(json_object_get(call->body, "lit")) &&
        !LIST_ADD(&call->arena, &view.options, (LinkOption){"lit", ""})) {
        return false;
    }
    set_omitted_visible(call, "false");
    bool drawn = relay(call, viewer, &view);
    set_omitted_visible(call, "true");
    json_end_object(call->reply);
    return drawn;
}

bool route_frame(Call *call) {
    const Draft *draft = workspace_find(call->workspace, call_text(call, "file"));
    LinkMessage view = {0};
    if (!draft || (draft->kind != FILE_SCENE && draft->kind != FILE_OBJECT)) {
        return call_refuse(call, STATUS_BAD_REQUEST, "only an open scene or object has a picture");
    }
    if (!read_options(call, json_object_get(call->body, "view"), &view)) {
        return false;
    }
    if (reply_frame(call, draft, view)) {
        return true;
    }
    /* A viewer that has crashed gets one successor for each request. */
    bool has_crashed = call->status == STATUS_GONE;
    if (has_crashed) {
        reply_start_over(call);
        call_refuse(call, STATUS_FAULTY, NULL);
    }
    return has_crashed && reply_frame(call, draft, view);
}

bool route_play(Call *call) {
    const Draft *draft = workspace_find(call->workspace, call_text(call, "file"));
    BuildPlan plan;
    if (!build_plan_project(&plan, &call->arena, call->workspace, draft)) {
        return false;
    }
    viewer_stop(&call->editor->game);
    /* Play may lead to any level, so all are built. */
    int level = plan.options.level ? plan.options.level : 1;
    plan.options.level = 0;
    const char *pack = build_pack(call, &plan, "play", level, &call->diagnostics);
    const char *scene = plan.scene_name ? arena_format(&call->arena, "--scene=%s", plan.scene_name) : NULL;
    return pack && start_player(call, &call->editor->game, pack, "--paused", scene) &&
           relay(call, &call->editor->game, &(LinkMessage){.name = "status"});
}

bool route_stop(Call *call) {
    viewer_stop(&call->editor->game);
    return reply_nothing(call);
}

bool route_link(Call *call) {
    LinkMessage message = {.name = call_text(call, "command")};
    if (!is_among(message.name, relayed_commands, COUNT_OF(relayed_commands))) {
        return call_refuse(call, STATUS_FORBIDDEN, "the editor does not pass that command on");
    }
    return read_options(call, json_object_get(call->body, "options"), &message) &&
           relay(call, &call->editor->game, &message);
}
