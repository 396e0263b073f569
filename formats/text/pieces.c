#include "formats/text/pieces.h"

#include <assert.h>

#include "base/platform/threads.h"
#include "formats/text/entry.h"
#include "formats/text/lexer.h"

enum {
    /* Several for each thread, because the pieces come out uneven. */
    PIECES_FOR_A_THREAD = 8
};

typedef struct {
    const SourceFile *source;
    size_t start;
    size_t stop;
    Arena arena;
    TextEntry root; /* its body is the trivia that ends the piece */
    bool is_sound;
} Piece;
typedef LIST_OF(Piece) PieceList;

/* The start of the first line after `offset` that starts with a word, or the end. */
static size_t next_cut(const SourceFile *source, size_t offset) {
    const char *end = source->text + source->size;
    const char *at = offset < source->size ? source->text + offset : end;
    do {
        at = lexer_skip_line(at, end);
        at += at < end;
    } while (at < end && lexer_class(*at) != CHAR_PLAIN);
    return (size_t)(at - source->text);
}

static PieceList cut(Arena *scratch, const SourceFile *source, size_t start, int thread_count) {
    size_t least_size = source->size / (size_t)thread_count / PIECES_FOR_A_THREAD;
    PieceList pieces = {0};
    while (start < source->size) {
        size_t stop = next_cut(source, start + least_size);
        if (!LIST_ADD(scratch, &pieces, (Piece){.source = source, .start = start, .stop = stop})) {
            return (PieceList){0};
        }
        start = stop;
    }
    return pieces;
}

/* It works on a copy, so that two threads never write to one line of the processor's cache. */
static void parse_piece(void *context, size_t index, int worker) {
    (void)worker;
    Piece *pieces = context;
    Piece piece = pieces[index];
    piece.is_sound = text_parse_piece(&piece.arena, piece.source, piece.start, piece.stop, &piece.root);
    pieces[index] = piece;
}

static void append_piece(TextEntry *root, const TextEntry *piece, bool is_first) {
    if (!is_first) {
        assert(piece->first_child && piece->first_child->lead_length == 0);
        piece->first_child->lead = root->body;
        piece->first_child->lead_length = root->body_length;
    }
    for (TextEntry *entry = piece->first_child; entry; entry = entry->next) {
        entry->parent = root;
    }
    *(root->last_child ? &root->last_child->next : &root->first_child) = piece->first_child;
    root->last_child = piece->last_child;
    root->body = piece->body;
    root->body_length = piece->body_length;
}

bool text_parse_in_pieces(Arena *arena, const SourceFile *source, size_t start, TextEntry *root,
                          int thread_count) {
    Arena scratch = {0};
    PieceList pieces = cut(&scratch, source, start, thread_count);
    bool is_sound = pieces.count > 1;
    if (is_sound) {
        parallel_for(thread_count, pieces.count, parse_piece, pieces.items);
    }
    for (size_t index = 0; index < pieces.count; index++) {
        is_sound = is_sound && pieces.items[index].is_sound;
    }
    for (size_t index = 0; index < pieces.count; index++) {
        Piece *piece = &pieces.items[index];
        if (is_sound) {
            append_piece(root, &piece->root, index == 0);
            arena_adopt(arena, &piece->arena);
        }
        arena_free(&piece->arena);
    }
    arena_free(&scratch);
    return is_sound;
}
