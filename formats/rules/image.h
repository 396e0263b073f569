/* Faults in images, fonts and videos. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(
    not_png, "not-png", CODE_OF_SCOPE, RULE_ERROR,
    "Images must be PNG, JPEG or WebP files. Export the picture as PNG; renaming a file does not convert it.")
RULE(bad_png, "bad-png", CODE_OF_SCOPE, RULE_ERROR,
     "The PNG file is damaged or cut short. Export it again, or restore it from version control.")
RULE(bad_image, "bad-image", CODE_OF_SCOPE, RULE_ERROR,
     "The JPEG or WebP file is damaged, cut short, or of a rare form such as 12-bit JPEG. Export it again, "
     "or restore it from version control.")
RULE(irregular_image, "irregular-image", CODE_OF_SCOPE, RULE_WARNING,
     "The image file lacks its end mark, or has stray or damaged bytes beside its pixels. All the pixels "
     "were read. If they look "
     "wrong, export it again.")
RULE(image_too_large, "image-too-large", CODE_OF_SCOPE, RULE_ERROR,
     "The image is past the limit on its sides or on its number of pixels. Split it into smaller images.")
RULE(bad_font, "bad-font", CODE_OF_SCOPE, RULE_ERROR,
     "A font must be a TrueType or OpenType file that covers Unicode and can be drawn at the size given.")
RULE(unshapable_font, "unshapable-font", CODE_OF_SCOPE, RULE_ERROR,
     "Text is shaped with TrueType, OpenType and WOFF fonts that map Unicode characters, and with fonts of "
     "plain "
     "bitmaps: BDF, PCF and FNT. Convert a font of another kind.",
     .since = 2027)
RULE(idle_font_key, "idle-font-key", CODE_OF_SCOPE, RULE_WARNING,
     "A font's `weight` or `subset` has no effect on this file. For a weight, use a variable font, or the "
     "family's "
     "file of that weight.")
RULE(bad_video, "bad-video", CODE_OF_SCOPE, RULE_ERROR,
     "A video must be a whole Ogg file with Theora pictures and, if it has sound, Vorbis sound.")
RULE(overview_too_large, "overview-too-large", CODE_B2, RULE_ERROR,
     "The scene is too large to draw as one picture. Give it a `size`, or take a screenshot instead.")
