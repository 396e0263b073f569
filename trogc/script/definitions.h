/* The script API as a definition file for the Lua Language Server (LuaLS), which gives editors completion. */
#ifndef TROGC_SCRIPT_DEFINITIONS_H
#define TROGC_SCRIPT_DEFINITIONS_H

#include "base/buffer.h"
#include "formats/api/script_api.h"

void script_write_definitions(Buffer *text);
/* In LuaLS's notation: "type: string, x: number, layer?: integer". */
void script_write_values(Buffer *text, ApiValues values);
/* The record that this row takes or gives, unless an earlier row has it too; or NULL. */
const ApiRecord *script_first_use_of_record(size_t row);

#endif
