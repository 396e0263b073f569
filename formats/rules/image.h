/* Faults in images, fonts and videos. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(not_png, "not-png", CODE_OF_SCOPE, RULE_ERROR,
     "Images must be PNG files. Export the picture as PNG; renaming a file does not convert it.")
RULE(bad_png, "bad-png", CODE_OF_SCOPE, RULE_ERROR,
     "The PNG file is damaged or cut short. Export it again, or restore it from version control.")
RULE(image_too_large, "image-too-large", CODE_OF_SCOPE, RULE_ERROR,
     "The image is past the limit on its sides or on its number of pixels. Split it into smaller images.")
RULE(bad_font, "bad-font", CODE_OF_SCOPE, RULE_ERROR,
     "A font must be a TrueType or OpenType file that covers Unicode and can be drawn at the size given.")
RULE(bad_video, "bad-video", CODE_OF_SCOPE, RULE_ERROR,
     "A video must be a whole Ogg file with Theora pictures and, if it has sound, Vorbis sound.")
RULE(overview_too_large, "overview-too-large", CODE_B2, RULE_ERROR,
     "The scene is too large to draw as one picture. Give it a `size`, or take a screenshot instead.")
