/* What goes into the pack of one level, and in which order. */
#ifndef TROGC_COMPILE_PASSES_PLAN_H
#define TROGC_COMPILE_PASSES_PLAN_H

#include "formats/schema/manifest.h"
#include "trogc/compile/state/compilation.h"

typedef struct {
    Bytes manifest;
    uint8_t manifest_version;
    UnitList units; /* as play first needs them */
    Hash key;       /* of all that decides the pack's bytes, unless */
    bool transient; /* some unit is */
} PackPlan;

/* Fills in what the manifests of all levels share. */
bool plan_project(Compilation *compilation, Manifest *shared);
/* `level_number` counts from 1. The plan lives in the compilation's arena. */
bool plan_pack(Compilation *compilation, const Manifest *shared, int level_number, PackPlan *plan);
/* Once the units have their chunks. Threads may write different packs at once. */
bool plan_write(const PackPlan *plan, Compressor *compressor, FileWriter *file, uint64_t *size,
                const Diagnostics *diagnostics);

#endif
