/* The resources go into a new section at the end of the program, so nothing in it has to move. */
#include "trogc/export/executable.h"

#include <assert.h>
#include <string.h>

#include "formats/rules/export.h"

/* Offsets, by the names of Microsoft's "PE Format". */
enum {
    SIGNATURE_OFFSET = 0x3c,
    /* From the signature. */
    NUMBER_OF_SECTIONS = 6,
    MAGIC = 24,
    SECTION_ALIGNMENT = 56,
    FILE_ALIGNMENT = 60,
    SIZE_OF_IMAGE = 80,
    SIZE_OF_HEADERS = 84,
    CHECKSUM = 88,
    SUBSYSTEM = 92,
    RESOURCE_TABLE = 152,
    SECTION_TABLE = 264,
    /* From a section's header. */
    VIRTUAL_SIZE = 8,
    VIRTUAL_ADDRESS = 12,
    SIZE_OF_RAW_DATA = 16,
    POINTER_TO_RAW_DATA = 20,
    CHARACTERISTICS = 36,
    SECTION_HEADER_SIZE = 40
};

#define PE_SIGNATURE 0x4550
#define PE32_PLUS 0x20b
#define WINDOWS_GUI 2
#define READ_ONLY_DATA 0x40000040
#define LARGEST_ALIGNMENT 0x10000

#define DIRECTORY_SIZE 16
#define ENTRY_SIZE 8
#define DATA_ENTRY_SIZE 16
#define LEADS_TO_DIRECTORY 0x80000000U

void executable_patch(Buffer *buffer, size_t offset, uint32_t value) {
    assert(buffer->failed || offset + 4 <= buffer->size);
    for (size_t index = 0; index < 4 && !buffer->failed; index++) {
        buffer->data[offset + index] = (uint8_t)(value >> (8 * index));
    }
}

/* 0 past the end. */
static uint32_t word_at(const Buffer *program, size_t offset) {
    Cursor cursor = {.bytes = buffer_bytes(program)};
    cursor_read_bytes(&cursor, offset);
    return cursor_read_u32(&cursor);
}

static uint32_t round_up(size_t size, uint32_t alignment) {
    return (uint32_t)((size + alignment - 1) / alignment * alignment);
}

/* Gives the offset of its entries, which are yet to be filled in. */
static size_t add_directory(Buffer *tree, size_t entry_count) {
    buffer_append_repeated(tree, 0, DIRECTORY_SIZE - 2);
    buffer_write_u16(tree, (uint16_t)entry_count);
    size_t entries = tree->size;
    buffer_append_repeated(tree, 0, entry_count * ENTRY_SIZE);
    return entries;
}

/* Points the entry at what is written next, and moves on to the one after it. */
static void fill_entry(Buffer *tree, size_t *entry, uint32_t id, uint32_t flags) {
    executable_patch(tree, *entry, id);
    executable_patch(tree, *entry + 4, (uint32_t)tree->size | flags);
    *entry += ENTRY_SIZE;
}

static void add_data(Buffer *tree, uint32_t address, const Resource *resource) {
    size_t language = add_directory(tree, 1);
    fill_entry(tree, &language, RESOURCE_LANGUAGE, 0);
    buffer_write_u32(tree, address + (uint32_t)tree->size + DATA_ENTRY_SIZE);
    buffer_write_u32(tree, (uint32_t)resource->bytes.size);
    buffer_write_u64(tree, 0);
    buffer_append(tree, resource->bytes.data, resource->bytes.size);
    buffer_append_repeated(tree, 0, -tree->size % 8);
    tree->failed |= resource->bytes.failed;
}

/* Directories by type, then id, then language. `address` is where the tree will lie in memory. */
static void write_tree(Buffer *tree, uint32_t address, const Resource *resources, size_t count) {
    size_t type_count = 0;
    for (size_t index = 0; index < count; index++) {
        type_count += index == 0 || resources[index].type != resources[index - 1].type;
    }
    size_t type_entry = add_directory(tree, type_count);
    for (size_t index = 0, end = 0; index < count;) {
        while (end < count && resources[end].type == resources[index].type) {
            end++;
        }
        fill_entry(tree, &type_entry, resources[index].type, LEADS_TO_DIRECTORY);
        for (size_t id_entry = add_directory(tree, end - index); index < end; index++) {
            fill_entry(tree, &id_entry, resources[index].id, LEADS_TO_DIRECTORY);
            add_data(tree, address, &resources[index]);
        }
    }
}

static bool is_alignment(uint32_t value) {
    return value > 0 && value <= LARGEST_ALIGNMENT;
}

bool executable_make_windowed(Buffer *program, const char *path, const Resource *resources, size_t count,
                              const Diagnostics *diagnostics) {
    size_t header = word_at(program, SIGNATURE_OFFSET);
    uint32_t sections = word_at(program, header + NUMBER_OF_SECTIONS);
    size_t section = header + SECTION_TABLE + (size_t)(uint16_t)sections * SECTION_HEADER_SIZE;
    uint32_t headers_size = word_at(program, header + SIZE_OF_HEADERS);
    uint32_t file_alignment = word_at(program, header + FILE_ALIGNMENT);
    uint32_t memory_alignment = word_at(program, header + SECTION_ALIGNMENT);
    if (word_at(program, header) != PE_SIGNATURE || (uint16_t)word_at(program, header + MAGIC) != PE32_PLUS ||
        section + SECTION_HEADER_SIZE > headers_size || headers_size > program->size ||
        !is_alignment(file_alignment) || !is_alignment(memory_alignment)) {
        return diagnose_file(diagnostics, &rule_player_incomplete, path,
                             "this is not the program that './bootstrap players windows' builds");
    }
    uint32_t address = word_at(program, header + SIZE_OF_IMAGE);
    uint32_t offset = round_up(program->size, file_alignment);
    Buffer tree = {0};
    write_tree(&tree, address, resources, count);
    uint32_t size = (uint32_t)tree.size;

    memcpy(program->data + section, (const char[SECTION_HEADER_SIZE]){".rsrc"}, SECTION_HEADER_SIZE);
    executable_patch(program, section + VIRTUAL_SIZE, size);
    executable_patch(program, section + VIRTUAL_ADDRESS, address);
    executable_patch(program, section + SIZE_OF_RAW_DATA, round_up(size, file_alignment));
    executable_patch(program, section + POINTER_TO_RAW_DATA, offset);
    executable_patch(program, section + CHARACTERISTICS, READ_ONLY_DATA);
    executable_patch(program, header + NUMBER_OF_SECTIONS, sections + 1);
    executable_patch(program, header + SIZE_OF_IMAGE, address + round_up(size, memory_alignment));
    executable_patch(program, header + RESOURCE_TABLE, address);
    executable_patch(program, header + RESOURCE_TABLE + 4, size);
    executable_patch(program, header + CHECKSUM, 0); /* only drivers need one */
    program->data[header + SUBSYSTEM] = WINDOWS_GUI;

    buffer_append_repeated(program, 0, offset - program->size);
    buffer_append(program, tree.data, tree.size);
    buffer_append_repeated(program, 0, round_up(size, file_alignment) - size);
    program->failed |= tree.failed;
    buffer_free(&tree);
    return buffer_check(program, diagnostics);
}
