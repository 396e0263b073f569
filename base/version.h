/* The versions of the programs and of the formats that they write. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define TROG_VERSION "1.0.0"
#define TROG_SOURCE_VERSION 2
#define TROG_PACK_VERSION 1
#define TROG_SAVE_VERSION 1

#endif
