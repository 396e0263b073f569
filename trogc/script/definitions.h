/* The script API as a definition file for the Lua Language Server (LuaLS), which gives editors completion. */
#ifndef TROGC_SCRIPT_DEFINITIONS_H
#define TROGC_SCRIPT_DEFINITIONS_H

#include "base/buffer.h"
#include "formats/api/script_api.h"

void script_write_definitions(Buffer *text);
/* The member as a script would write it: "scene.spawn(type, x, y, layer)", "object:remove()", "camera.x". */
void script_write_signature(Buffer *text, const ApiMember *member);

#endif
