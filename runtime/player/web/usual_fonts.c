/* For the module that shapes text, and so reads only the fonts that trogc/font/font_file.c lets through:
 * FreeType's list of modules, in its own order, without those that they do not need. */
#include <ft2build.h>
#include FT_MODULE_H

#include "base/memory.h"

extern const FT_Module_Class autofit_module_class, tt_driver_class, cff_driver_class, winfnt_driver_class,
    pcf_driver_class, bdf_driver_class, psaux_module_class, psnames_module_class, sfnt_module_class,
    ft_smooth_renderer_class;

/* In place of the table that finds a character by its glyph's name, for fonts that have no map of characters.
 */
const unsigned char ft_adobe_glyph_list[2] = {0};

void FT_Add_Default_Modules(FT_Library library) {
    static const FT_Module_Class *const modules[] = {
        &autofit_module_class, &tt_driver_class,         &cff_driver_class,   &winfnt_driver_class,
        &pcf_driver_class,     &bdf_driver_class,        &psaux_module_class, &psnames_module_class,
        &sfnt_module_class,    &ft_smooth_renderer_class};
    for (size_t index = 0; index < COUNT_OF(modules); index++) {
        FT_Add_Module(library, modules[index]);
    }
}
