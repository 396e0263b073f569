/* For the module that reads only TrueType, OpenType and WOFF fonts: FreeType's list of modules, in its own
 * order, without the drivers of other formats. */
#include <ft2build.h>
#include FT_MODULE_H

#include "base/memory.h"

extern const FT_Module_Class autofit_module_class, tt_driver_class, cff_driver_class, psaux_module_class,
    psnames_module_class, pshinter_module_class, sfnt_module_class, ft_smooth_renderer_class,
    ft_raster1_renderer_class, ft_svg_renderer_class;

void FT_Add_Default_Modules(FT_Library library) {
    static const FT_Module_Class *const modules[] = {
        &autofit_module_class,      &tt_driver_class,       &cff_driver_class,  &psaux_module_class,
        &psnames_module_class,      &pshinter_module_class, &sfnt_module_class, &ft_smooth_renderer_class,
        &ft_raster1_renderer_class, &ft_svg_renderer_class};
    for (size_t index = 0; index < COUNT_OF(modules); index++) {
        FT_Add_Module(library, modules[index]);
    }
}
