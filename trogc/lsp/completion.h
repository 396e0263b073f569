/* Gathering what could be typed at the cursor. The client narrows the list by what has been typed. */
#ifndef TROGC_LSP_COMPLETION_H
#define TROGC_LSP_COMPLETION_H

#include "formats/fields/file_roles.h"
#include "trogc/lsp/request.h"

/* The protocol's numbers. */
typedef enum {
    ITEM_METHOD = 2,
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_MODULE = 9,
    ITEM_PROPERTY = 10,
    ITEM_VALUE = 12,
    ITEM_KEYWORD = 14,
    ITEM_FILE = 17,
    ITEM_FOLDER = 19
} ItemKind;

typedef struct {
    const Request *request;
    uint32_t start;               /* of the text that an item replaces, which ends at the cursor */
    bool adds_quotes;             /* to what is not a bare word of the source files */
    LIST_OF(const void *) scopes; /* if there are any, only their symbols are offered */
    StringMap seen;
    json_t *items;
} Completer;

/* `detail` and `help` may be NULL. */
void completer_offer(Completer *completer, const char *label, ItemKind kind, const char *detail,
                     const char *help);
void completer_offer_words(Completer *completer, const char *const *words); /* up to a NULL */
void completer_offer_symbols(Completer *completer, SymbolKind kind);
/* What lies in the folder that has been typed so far. */
void completer_offer_paths(Completer *completer, FileRole role);
/* Offers the kinds of name that the string at this offset is known to be. False if there are none. */
bool completer_offer_as_used(Completer *completer, uint32_t offset);

void complete_in_source(Completer *completer);
void complete_in_script(Completer *completer);

#endif
