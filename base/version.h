/* The versions of the programs and of the formats that they write. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define TROG_VERSION "1.0.0"
#define TROG_SOURCE_VERSION 2
#define TROG_PACK_VERSION 2 /* the newest; each pack gets the oldest that can hold it */
#define TROG_SAVE_VERSION 2

/* A project names its edition. Tables say `since` which edition a row holds; 0 there means always. */
#define TROG_FIRST_EDITION 2026
#define TROG_NEWEST_EDITION 2027

#endif
