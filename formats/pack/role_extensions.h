/* The extensions that files of each role usually have. Editors offer files by them; a build takes any name.
 */
#ifndef FORMATS_PACK_ROLE_EXTENSIONS_H
#define FORMATS_PACK_ROLE_EXTENSIONS_H

#include "formats/fields/file_roles.h"

/* In small letters, and ending with NULL. */
const char *const *role_extensions(FileRole role);

#endif
