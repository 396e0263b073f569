/* A game for the web: index.html, and files whose names hold a hash of their bytes. Whatever a cache or a
 * half-done upload holds, a page therefore gets the files of its own version or none.
 * runtime/player/web/page/protocol.js describes what the page is told. */
#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/export/icon.h"
#include "trogc/export/parcels.h"
#include "trogc/export/target.h"
#include "trogc/export/web_controls.h"
#include "trogc/export/web_module.h"
#include "trogc/export/web_packs.h"
#include "trogc/export/web_saves.h"

#define ICON_SIDE 192

typedef struct {
    const char *path;
    size_t size;
} Download;

typedef struct {
    Export *export;
    Bundle *bundle;
    Arena *arena;
    const Pack **packs;
    const char *script_folder;
    StringList scripts;
    Download module;
    Download icon; /* no path if there is none */
    LIST_OF(Download) parcels;
    ParcelPlan plan;
    WebControls controls;
} Site;

/* Servers know few endings, and some refuse the others, or unpack a file that ends in ".gz". */
static bool add_download(Site *site, const char *prefix, const char *ending, Bytes bytes,
                         Download *download) {
    *download = (Download){
        arena_format(site->arena, "%s%016" PRIx64 "%s", prefix, hash_bytes(bytes).low, ending), bytes.size};
    Bytes kept = {arena_copy(site->arena, bytes.data, bytes.size), bytes.size};
    return kept.data && bundle_add(site->bundle, (BundleFile){download->path, .bytes = kept});
}

static bool add_parcel(void *context, Bytes parcel) {
    Site *site = context;
    Download *download = LIST_PUSH(site->arena, &site->parcels);
    return download && add_download(site, "Bin/", ".bin", parcel, download);
}

/* Appends a file of the ready-made player. */
static bool read_player_file(const Site *site, const char *name, Buffer *contents) {
    const char *path = path_join(site->arena, site->export->player_folder, name);
    int error = path ? os_read_file(path, TROG_MAX_MEDIA_BYTES, contents) : 0;
    return path && (!error || diagnose_system(site->bundle->diagnostics, "read", path, error));
}

static bool add_module(Site *site) {
    Buffer module = {0};
    const char *name = web_module_choose(site->packs, site->export->packs.count, site->bundle->diagnostics);
    bool added = name && read_player_file(site, name, &module) &&
                 add_download(site, "player-", ".bin", buffer_bytes(&module), &site->module);
    buffer_free(&module);
    return added;
}

/* They import each other by name, so it is their folder that has the hash. */
static bool add_scripts(Site *site) {
    Arena *arena = site->arena;
    const char *folder = path_join(arena, site->export->player_folder, "page");
    StringList names = {0};
    int error = folder ? os_list_folder(arena, folder, &names) : 0;
    bool added = folder && (!error || diagnose_system(site->bundle->diagnostics, "read", folder, error));
    Buffer all = {0};
    for (size_t index = 0; added && index < names.count; index++) {
        const char *name = names.items[index];
        added =
            !path_has_extension(name, "js") || (string_list_push(arena, &site->scripts, name) &&
                                                read_player_file(site, path_join(arena, "page", name), &all));
    }
    site->script_folder = arena_format(arena, "page-%016" PRIx64, hash_bytes(buffer_bytes(&all)).low);
    buffer_free(&all);
    for (size_t index = 0; added && index < site->scripts.count; index++) {
        const char *name = site->scripts.items[index];
        added = bundle_add_copy(site->bundle, path_join(arena, site->script_folder, name),
                                path_join(arena, folder, name));
    }
    return added;
}

static bool add_icon(Site *site) {
    Buffer png = {0};
    bool added = !site->export->icon.pixels ||
                 (icon_write_png(&png, &site->export->icon, ICON_SIDE, site->bundle->diagnostics) &&
                  add_download(site, "icon-", ".png", buffer_bytes(&png), &site->icon));
    buffer_free(&png);
    return added;
}

static void put_download(JsonWriter *json, Download download) {
    json_begin_object(json);
    json_put_string(json_key(json, "path"), download.path);
    json_put_integer(json_key(json, "size"), (int64_t)download.size);
    json_end_object(json);
}

static void put_strings(JsonWriter *json, StringList strings) {
    json_begin_array(json);
    for (size_t index = 0; index < strings.count; index++) {
        json_put_string(json, strings.items[index]);
    }
    json_end_array(json);
}

static void put_pack(JsonWriter *json, const Pack *pack, ParcelSpanList spans) {
    json_begin_object(json);
    json_put_format(json_key(json, "name"), "Bin/%s", path_name(pack_file_path(pack)));
    json_put_integer(json_key(json, "size"), (int64_t)pack_file_size(pack));
    json_begin_array(json_key(json, "spans"));
    for (const ParcelSpan *span = spans.items; span < spans.items + spans.count; span++) {
        json_begin_array(json);
        json_put_integer(json, (int64_t)span->offset);
        json_put_integer(json, (int64_t)span->size);
        json_put_integer(json, (int64_t)span->parcel);
        json_put_integer(json, (int64_t)span->place);
        json_end_array(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void put_game(JsonWriter *json, const Site *site) {
    json_begin_object(json);
    json_begin_array(json_key(json, "screen"));
    json_put_integer(json, site->export->project->screen.width);
    json_put_integer(json, site->export->project->screen.height);
    json_end_array(json);
    put_strings(json_key(json, "actions"), site->controls.touch_actions);
    put_strings(json_key(json, "aims"), site->controls.aims);
    put_download(json_key(json, "player"), site->module);
    json_put_integer(json_key(json, "firstParcels"), (int64_t)site->plan.first_count);
    json_put_integer(json_key(json, "soundParcels"), (int64_t)site->plan.sound_count);
    json_begin_array(json_key(json, "parcels"));
    for (size_t index = 0; index < site->parcels.count; index++) {
        put_download(json, site->parcels.items[index]);
    }
    json_end_array(json);
    json_begin_array(json_key(json, "packs"));
    for (size_t index = 0; index < site->export->packs.count; index++) {
        put_pack(json, site->packs[index], site->plan.spans[index]);
    }
    json_end_array(json);
    json_end_object(json);
}

/* A "<" can only be within a string, where it could end the script element. */
static void write_game(Buffer *page, const Site *site) {
    Buffer text = {0};
    put_game(&(JsonWriter){.out = &text, .compact = true}, site);
    for (size_t index = 0; index < text.size; index++) {
        if (text.data[index] == '<') {
            buffer_append_text(page, "\\u003c");
        } else {
            buffer_write_u8(page, text.data[index]);
        }
    }
    page->failed |= text.failed;
    buffer_free(&text);
}

/* So that all is on its way before the first script has arrived. */
static void write_preloads(Buffer *page, const Site *site) {
    buffer_format(page, "<link rel=\"preload\" as=\"fetch\" crossorigin href=\"%s\">", site->module.path);
    for (size_t index = 0; index < site->scripts.count; index++) {
        buffer_format(page, "\n<link rel=\"modulepreload\" href=\"%s/%s\">", site->script_folder,
                      site->scripts.items[index]);
    }
}

static void write_title(Buffer *page, const Site *site) {
    escape_for_xml(page, project_title(site->export->project));
}

/* With no icon at all, a browser would ask the server for one. */
static void write_icon(Buffer *page, const Site *site) {
    buffer_append_text(page, site->icon.path ? site->icon.path : "data:,");
}

static void write_script_folder(Buffer *page, const Site *site) {
    buffer_append_text(page, site->script_folder);
}

static void fill_template(Buffer *page, const char *pattern, const Site *site) {
    static const struct {
        const char *mark;
        void (*write)(Buffer *page, const Site *site);
    } blanks[] = {{"{{title}}", write_title},
                  {"{{icon}}", write_icon},
                  {"{{preloads}}", write_preloads},
                  {"{{scripts}}", write_script_folder},
                  {"{{game}}", write_game}};
    while (*pattern) {
        size_t index = 0;
        while (index < COUNT_OF(blanks) && !string_starts_with(pattern, blanks[index].mark)) {
            index++;
        }
        if (index < COUNT_OF(blanks)) {
            blanks[index].write(page, site);
            pattern += strlen(blanks[index].mark);
        } else {
            buffer_append_char(page, *pattern++);
        }
    }
}

static bool add_page(Site *site) {
    Buffer pattern = {0};
    Buffer page = {0};
    bool added = read_player_file(site, "page/" WEB_PAGE_NAME, &pattern);
    if (added) {
        fill_template(&page, buffer_text(&pattern), site);
        page.failed |= pattern.failed;
        added = bundle_add_buffer(site->bundle, WEB_PAGE_NAME, &page, false);
    }
    buffer_free(&pattern);
    return added;
}

static bool add_game(Export *export) {
    Arena *arena = export->bundle.arena;
    const Diagnostics *diagnostics = export->bundle.diagnostics;
    size_t count = export->packs.count;
    Pack **packs = (Pack **)arena_allocate(arena, count, sizeof(Pack *));
    bool added = packs != NULL;
    for (size_t index = 0; added && index < count; index++) {
        packs[index] = pack_open(export->packs.items[index], diagnostics);
        added = packs[index] != NULL;
    }
    Site site = {.export = export, .bundle = &export->bundle, .arena = arena, .packs = (const Pack **)packs};
    added = added && web_controls_find(arena, site.packs, count, &site.controls, diagnostics) &&
            parcels_make(arena, site.packs, count, add_parcel, &site, &site.plan, diagnostics) &&
            add_module(&site) && add_scripts(&site) && add_icon(&site) && add_page(&site);
    for (size_t index = 0; packs && index < count; index++) {
        pack_close(packs[index]);
    }
    return added;
}

const Target target_web = {.name = "web",
                           .program = "trogplay.js",
                           .add_game = add_game,
                           .runner = "node",
                           .convert_saves = web_saves_convert,
                           .how_to_play = "have a web server (or --serve) show"};
