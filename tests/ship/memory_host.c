/* A host that keeps a game's two packs and its one saved game in memory. It plays twice, the second time from
 * the save, and prints what it can see. */
#include <stdio.h>
#include <string.h>

#include "runtime/troglodyte.h"

typedef struct {
    char name[64];
    char bytes[1 << 16];
    size_t size;
} Blob;

typedef struct {
    Blob packs[2];
    Blob save;
} Memory;

static const Blob *find_pack(const Memory *memory, const char *path) {
    for (int index = 0; index < 2; index++) {
        if (strcmp(memory->packs[index].name, path) == 0) {
            return &memory->packs[index];
        }
    }
    return NULL;
}

static int64_t pack_size(void *context, const char *path) {
    const Blob *pack = find_pack(context, path);
    return pack != NULL ? (int64_t)pack->size : -1;
}

static bool read_pack(void *context, const char *path, uint64_t offset, void *bytes, size_t size) {
    const Blob *pack = find_pack(context, path);
    return pack != NULL && offset + size <= pack->size && memcpy(bytes, pack->bytes + offset, size) != NULL;
}

static const void *read_save(void *context, const char *slot, size_t *size) {
    const Blob *save = &((Memory *)context)->save;
    *size = save->size;
    return strcmp(save->name, slot) == 0 ? save->bytes : NULL;
}

static bool write_save(void *context, const char *slot, const void *bytes, size_t size) {
    Blob *save = &((Memory *)context)->save;
    if (size > sizeof(save->bytes)) {
        return false;
    }
    (void)snprintf(save->name, sizeof(save->name), "%s", slot);
    memcpy(save->bytes, bytes, size);
    save->size = size;
    return true;
}

static void report(void *context, const TrogDiagnostic *fault) {
    (void)context;
    puts(fault->message);
}

static void print(void *context, const char *line, size_t length) {
    (void)context;
    printf("%.*s\n", (int)length, line);
}

static void describe(TrogGame *game) {
    printf("coins: %g\n", trog_read_var(game, "coins")->number);
    for (size_t index = 0, count = trog_list_objects(game); index < count; index++) {
        const TrogObject *object = trog_object(game, index);
        printf("%d %s %s %s, layer %d at %g %g, health %g\n", (int)object->id, object->type, object->name,
               object->state, object->layer, object->x, object->y,
               trog_read_field(game, object->id, "health")->number);
    }
    trog_draw(game);
    const TrogCommand *box = trog_command(game, 0);
    printf("blend %d, clip %d %d %d %d\n", box->blend, box->clip_x, box->clip_y, box->clip_width,
           box->clip_height);
}

static bool play(Memory *memory, const char *saved_game) {
    TrogOptions options = {.size = sizeof options,
                           .report = report,
                           .print = print,
                           .context = memory,
                           .saved_game = saved_game,
                           .supports = TROG_SUPPORTS_BLEND | TROG_SUPPORTS_CLIP,
                           .pack_size = pack_size,
                           .read_pack = read_pack,
                           .read_save = read_save,
                           .write_save = write_save};
    TrogGame *game = trog_open(memory->packs[0].name, &options);
    if (game == NULL) {
        return false;
    }
    for (int step = 0; step < 5; step++) {
        trog_step(game, NULL);
    }
    bool played = !trog_failed(game);
    if (played) {
        describe(game);
    }
    trog_close(game);
    return played;
}

int main(int word_count, char **words) {
    static Memory memory = {.packs = {{.name = "archive/Two_L1.TBF"}, {.name = "archive/Two_L2.TBF"}}};
    for (int index = 0; index < 2 && index + 1 < word_count; index++) {
        FILE *file = fopen(words[index + 1], "rb");
        if (file == NULL) {
            return 2;
        }
        memory.packs[index].size =
            fread(memory.packs[index].bytes, 1, sizeof(memory.packs[index].bytes), file);
        (void)fclose(file);
    }
    return play(&memory, NULL) && play(&memory, "quick") ? 0 : 1;
}
