/* Prints a utf8proc_data.c with only what a player asks of utf8proc, which is a quarter of the size:
 * categories, widths, which characters are invisible, composition, and the canonical decomposition of
 * alphabets' letters. It is compiled with the library's own source, whose tables it reads. */
#include <stdio.h>

#include "utf8proc.c"

#define CHARACTERS 0x110000
#define PAGE 256
#define END_OF_ALPHABETS 0x2300
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static utf8proc_property_t properties[UINT16_MAX];
static uint16_t sequences[UINT16_MAX], pages[CHARACTERS / PAGE], cells[CHARACTERS];
static size_t property_count, sequence_count, cell_count;

/* The top two bits of an index are the sequence's length less one. */
static uint16_t add_decomposition(uint16_t index) {
    uint16_t added = (uint16_t)((index & 0xc000) | sequence_count);
    for (int part = 0; part <= index >> 14; part++) {
        sequences[sequence_count++] = utf8proc_sequences[(index & 0x3fff) + part];
    }
    return added;
}

static uint16_t add_property(const utf8proc_property_t *whole, int32_t character) {
    utf8proc_property_t *kept = &properties[property_count];
    bool decomposes =
        character < END_OF_ALPHABETS && whole->decomp_type == 0 && whole->decomp_seqindex != UINT16_MAX;
    kept->category = whole->category;
    kept->combining_class = whole->combining_class;
    kept->decomp_seqindex = decomposes ? add_decomposition(whole->decomp_seqindex) : UINT16_MAX;
    kept->comb_index = whole->comb_index;
    kept->comp_exclusion = whole->comp_exclusion;
    kept->ignorable = whole->ignorable;
    kept->charwidth = whole->charwidth;
    uint16_t index = 0;
    while (memcmp(&properties[index], kept, sizeof(*kept)) != 0) {
        index++;
    }
    property_count += index == property_count;
    return index;
}

static void add_page(int32_t first) {
    uint16_t *page = cells + cell_count;
    for (int32_t character = first; character < first + PAGE; character++) {
        const utf8proc_property_t *whole = utf8proc_get_property(character);
        bool repeats = character > first && whole == utf8proc_get_property(character - 1);
        page[character - first] = repeats ? page[character - first - 1] : add_property(whole, character);
    }
    size_t start = 0;
    while (memcmp(cells + start, page, PAGE * sizeof(*page)) != 0) {
        start += PAGE;
    }
    cell_count += start == cell_count ? PAGE : 0;
    pages[first / PAGE] = (uint16_t)start;
}

static void print_table(const char *name, const uint16_t *numbers, size_t count) {
    printf("static const utf8proc_uint16_t utf8proc_%s[] = {\n", name);
    for (size_t index = 0; index < count; index++) {
        printf("%u,\n", numbers[index]);
    }
    puts("};");
}

int main(void) {
    add_property(utf8proc_get_property(-1), CHARACTERS); /* the first is that of what is no character */
    for (int32_t first = 0; first < CHARACTERS; first += PAGE) {
        add_page(first);
    }
    print_table("sequences", sequences, sequence_count);
    print_table("stage1table", pages, COUNT_OF(pages));
    print_table("stage2table", cells, cell_count);
    print_table("combinations", utf8proc_combinations, COUNT_OF(utf8proc_combinations));
    puts("static const utf8proc_property_t utf8proc_properties[] = {");
    for (const utf8proc_property_t *kept = properties; kept < properties + property_count; kept++) {
        printf(
            "{.category = %d, .combining_class = %d, .decomp_seqindex = %u, .casefold_seqindex = UINT16_MAX, "
            ".comb_index = %u, .comp_exclusion = %d, .ignorable = %d, .charwidth = %d},\n",
            kept->category, kept->combining_class, kept->decomp_seqindex, kept->comb_index,
            kept->comp_exclusion, kept->ignorable, kept->charwidth);
    }
    puts("};");
    return 0;
}
