/* What a type of component supplies before play. list.h names the types. */
#ifndef FORMATS_COMPONENTS_COMPONENT_H
#define FORMATS_COMPONENTS_COMPONENT_H

#include "formats/fields/values.h"

/* For completing a record, which the compiler does, and the player for a component that a script adds. */
typedef struct {
    Arena *arena; /* that of the record */
    const Diagnostics *diagnostics;
    /* 0 0 if it is not known. A caller that loads the image to measure it needs `transparent`. */
    Size (*image_size)(void *context, FileReference image, const Colour *transparent);
    void *context;
    bool has_faults;      /* reading the record reported some, and */
    StringList lost_keys; /* these were kept out of it: see record_read_noting_losses */
    /* In frames, up to INT32_MAX; 0 if it is not known. May be NULL. */
    int32_t (*sound_length)(void *context, FileReference sound);
} Resolution;

/* Whether a fault kept an entry with this key out of the record. */
bool resolution_lost_key(const Resolution *resolution, const char *key);
/* 0 0 if the image is not given or not known. */
Size resolution_image_size(const Resolution *resolution, FileReference image, const Colour *transparent);
/* Fills in a missing area with the whole image, and checks a given one. */
void resolve_area(const Resolution *resolution, Box **area, Origin origin, FileReference image,
                  const Colour *transparent);

/* A part of an image that a record shows. `transparent` may be NULL. False ends the visit. */
typedef bool ImageVisitor(void *context, FileReference image, const Colour *transparent, Box area);

/* Each function takes one of the type's records, and may be NULL. */
typedef struct {
    const RecordType *record;
    /* Works out the internal fields, and reports what does not fit the images. */
    void (*resolve)(const Resolution *resolution, void *record);
    /* Why the internal fields of a record from a pack cannot be trusted, to follow "the object"; or NULL. */
    const char *(*fault)(const void *record);
    /* Visits what a record without a fault shows. A scene loads every file that the fields name in any case;
     * this adds an image's transparent colour, and the areas that a pack's check holds against its size. */
    bool (*needs)(const void *record, ImageVisitor *visit, void *context);
} ComponentType;

#endif
