/* Lua's API tells nothing of a function until it has a closure, so this reads what lua_dump writes. That
 * format is the same throughout Lua 5.4: see its ldump.c. */
#include "runtime/player/explore/outline.h"

#include <assert.h>
#include <lauxlib.h>
#include <string.h>

#include "formats/api/modules.h"

static_assert(LUA_VERSION_NUM == 504, "the format of a dump belongs to one version of Lua");

enum {
    HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number), /* with the count of upvalues */
    INTEGER_CONSTANT = LUA_TNUMBER,
    FLOAT_CONSTANT = LUA_TNUMBER | 16,
    TYPE_MASK = 15,
    UPVALUE_SIZE = 3, /* whether it is a local of the function around; its index there; its kind */
    MOST_UPVALUES = 256,
    OPCODE_MASK = 0x7f,
    OPCODE_GET_UPVALUE = 9,
    OPCODE_SET_UPVALUE = 10,
    OPCODE_SET_FIELD_OF_UPVALUE = 15,
    OPERAND_A_SHIFT = 7,
    OPERAND_B_SHIFT = 16,
    ABSOLUTE_LINE = -0x80
};

typedef struct Function {
    const struct Function *outer;
    int first_line;
    bool is_vararg;
    Bytes code;
    Cursor constants;
    bool is_file_level[MOST_UPVALUES];
} Function;

typedef struct {
    Arena *arena;
    Cursor cursor;
    ScriptOutline outline;
} Reader;

static size_t read_size(Cursor *cursor) {
    size_t size = 0;
    uint8_t byte = 0;
    do {
        byte = cursor_read_u8(cursor);
        size = size << 7 | (byte & 0x7f);
    } while (byte < 0x80 && !cursor->failed);
    return size;
}

static Bytes read_string(Cursor *cursor) {
    size_t size = read_size(cursor);
    return cursor_read_bytes(cursor, size > 0 ? size - 1 : 0);
}

/* Empty unless it is a string. */
static Bytes read_constant(Cursor *cursor) {
    uint8_t type = cursor_read_u8(cursor);
    if (type == INTEGER_CONSTANT || type == FLOAT_CONSTANT) {
        cursor_read_bytes(cursor, type == FLOAT_CONSTANT ? sizeof(lua_Number) : sizeof(lua_Integer));
    }
    return (type & TYPE_MASK) == LUA_TSTRING ? read_string(cursor) : (Bytes){0};
}

static Bytes item_of_list(Cursor list, Bytes (*read_item)(Cursor *cursor), uint8_t index) {
    read_size(&list);
    for (; index > 0; index--) {
        read_item(&list);
    }
    return read_item(&list);
}

static void read_upvalues(Cursor *cursor, Function *function) {
    const Function *outer = function->outer;
    size_t count = read_size(cursor);
    for (size_t index = 0; index < count && index < MOST_UPVALUES; index++) {
        Bytes upvalue = cursor_read_bytes(cursor, UPVALUE_SIZE);
        if (outer && !cursor->failed) {
            function->is_file_level[index] =
                upvalue.data[0] ? !outer->outer : outer->is_file_level[upvalue.data[1]];
        }
    }
}

static void skip_locals(Cursor *cursor) {
    for (size_t left = read_size(cursor); left > 0; left--) {
        read_string(cursor);
        read_size(cursor);
        read_size(cursor);
    }
}

/* `names` is at the function's list of the names of its upvalues. */
static void note_instruction(Reader *reader, const Function *function, size_t position, int line,
                             Cursor names) {
    /* No hook sees the instruction that sets up `...`. */
    LineList *lines = &reader->outline.code_lines;
    if ((position > 0 || !function->is_vararg) &&
        (lines->count == 0 || lines->items[lines->count - 1] != line)) {
        LIST_ADD(reader->arena, lines, line);
    }
    uint32_t instruction = 0;
    memcpy(&instruction, function->code.data + position * sizeof instruction, sizeof instruction);
    uint32_t opcode = instruction & OPCODE_MASK;
    uint8_t operand_a = (uint8_t)(instruction >> OPERAND_A_SHIFT);
    uint8_t operand_b = (uint8_t)(instruction >> OPERAND_B_SHIFT);
    bool is_global = opcode == OPCODE_SET_FIELD_OF_UPVALUE && function->outer &&
                     bytes_equal(item_of_list(names, read_string, operand_a), bytes_of_text("_ENV"));
    uint8_t upvalue = opcode == OPCODE_SET_FIELD_OF_UPVALUE ? operand_a : operand_b;
    bool is_use = !is_global && (opcode == OPCODE_GET_UPVALUE || opcode == OPCODE_SET_FIELD_OF_UPVALUE);
    if (is_global || ((is_use || opcode == OPCODE_SET_UPVALUE) && function->is_file_level[upvalue])) {
        Bytes name = is_global ? item_of_list(function->constants, read_constant, operand_b)
                               : item_of_list(names, read_string, upvalue);
        const char *text = arena_substring(reader->arena, (const char *)name.data, name.size);
        LIST_ADD(reader->arena, &reader->outline.assignments,
                 (Assignment){text, function->first_line, line, is_global, is_use});
    }
}

/* Each instruction has the step from the line before, or else its line is the next in a list of its own. */
static void read_lines(Reader *reader, const Function *function) {
    Cursor *cursor = &reader->cursor;
    Bytes steps = cursor_read_bytes(cursor, read_size(cursor));
    size_t absolute_count = read_size(cursor);
    Cursor absolute = *cursor;
    for (size_t left = 2 * absolute_count; left > 0; left--) {
        read_size(cursor);
    }
    skip_locals(cursor);
    int line = function->first_line;
    for (size_t position = 0; position < steps.size; position++) {
        if ((int8_t)steps.data[position] == ABSOLUTE_LINE) {
            read_size(&absolute);
            line = (int)read_size(&absolute);
        } else {
            line += (int8_t)steps.data[position];
        }
        note_instruction(reader, function, position, line, *cursor);
    }
    for (size_t left = read_size(cursor); left > 0; left--) {
        read_string(cursor);
    }
}

static void read_function(Reader *reader, const Function *outer) {
    Cursor *cursor = &reader->cursor;
    Function function = {.outer = outer};
    read_string(cursor); /* the file */
    function.first_line = (int)read_size(cursor);
    read_size(cursor);      /* the last line */
    cursor_read_u8(cursor); /* the count of parameters */
    function.is_vararg = cursor_read_u8(cursor);
    cursor_read_u8(cursor); /* the size of its stack */
    function.code = cursor_read_bytes(cursor, read_size(cursor) * sizeof(uint32_t));
    function.constants = *cursor;
    for (size_t left = read_size(cursor); left > 0; left--) {
        read_constant(cursor);
    }
    read_upvalues(cursor, &function);
    for (size_t left = read_size(cursor); left > 0; left--) {
        read_function(reader, &function);
    }
    read_lines(reader, &function);
}

static int append_dump(lua_State *lua, const void *bytes, size_t size, void *dump) {
    (void)lua;
    buffer_append(dump, bytes, size);
    return 0;
}

ScriptOutline outline_script(Arena *arena, Bytes source) {
    size_t start = script_shebang_length(source);
    if (start == source.size) {
        return (ScriptOutline){0};
    }
    lua_State *lua = luaL_newstate();
    int status = lua ? luaL_loadbufferx(lua, (const char *)source.data + start, source.size - start, "=", "t")
                     : LUA_ERRMEM;
    Buffer dump = {0};
    Reader reader = {.arena = arena};
    if (status == LUA_OK && lua_dump(lua, append_dump, &dump, false) == 0 && !dump.failed) {
        reader.cursor.bytes = buffer_bytes(&dump);
        cursor_read_bytes(&reader.cursor, HEADER_SIZE);
        read_function(&reader, NULL);
        assert(!reader.cursor.failed && cursor_left(&reader.cursor) == 0);
    }
    if (status == LUA_ERRMEM || dump.failed) {
        diagnose_out_of_memory(&(Diagnostics){.sink = arena->sink});
        arena->failed = true;
    }
    buffer_free(&dump);
    if (lua) {
        lua_close(lua);
    }
    return reader.outline;
}
