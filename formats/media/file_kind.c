/* The signatures of files that people mistake for the ones that we read. */
#include "formats/media/file_kind.h"

#include <string.h>

#include "base/memory.h"

#define SIGNATURE(offset, bytes, kind) \
    { offset, bytes, sizeof(bytes) - 1, kind }

/* The first match wins, so the short, weak signatures come last. */
static const struct {
    size_t offset;
    const char *bytes;
    size_t size;
    const char *kind;
} signatures[] = {
    SIGNATURE(0, "\x89PNG\r\n\x1a\n", "a PNG image"),
    SIGNATURE(0, "version https://git-lfs", "a Git LFS pointer"),
    SIGNATURE(0, "\xff\xd8\xff", "a JPEG image"),
    SIGNATURE(0, "GIF8", "a GIF image"),
    SIGNATURE(8, "WEBP", "a WebP image"),
    SIGNATURE(8, "WAVE", "a WAV sound"),
    SIGNATURE(8, "AVI ", "an AVI video"),
    SIGNATURE(4, "ftypavif", "an AVIF image"),
    SIGNATURE(4, "ftyphei", "a HEIC image"),
    SIGNATURE(4, "ftypM4A", "an M4A sound"),
    SIGNATURE(4, "ftypqt", "a QuickTime video"),
    SIGNATURE(4, "ftyp", "an MP4 video"),
    SIGNATURE(0, "\x1a\x45\xdf\xa3", "a WebM or Matroska video"),
    SIGNATURE(0, "II*\0", "a TIFF image"),
    SIGNATURE(0, "MM\0*", "a TIFF image"),
    SIGNATURE(0, "8BPS", "a Photoshop document"),
    SIGNATURE(0, "gimp xcf", "a GIMP document"),
    SIGNATURE(0, "qoif", "a QOI image"),
    SIGNATURE(0, "DDS ", "a DDS texture"),
    SIGNATURE(0, "OggS", "an Ogg file"),
    SIGNATURE(0, "fLaC", "a FLAC sound"),
    SIGNATURE(0, "ID3", "an MP3 sound"),
    SIGNATURE(8, "AIF", "an AIFF sound"),
    SIGNATURE(0, "caff", "a CAF sound"),
    SIGNATURE(0, "MThd", "a MIDI file"),
    SIGNATURE(0, "Extended Module", "a tracker's module"),
    SIGNATURE(0, "%PDF", "a PDF document"),
    SIGNATURE(0, "PK\3\4", "a ZIP archive"),
    SIGNATURE(0, "<svg", "an SVG drawing"),
    SIGNATURE(0, "<?xml", "an XML document"),
    SIGNATURE(0, "<!DOCTYPE html", "a web page"),
    SIGNATURE(0, "<!doctype html", "a web page"),
    SIGNATURE(0, "<html", "a web page"),
    SIGNATURE(0, "troglodyte ", "a Troglodyte source file"),
    SIGNATURE(4, "\xe0\xa5", "an Aseprite document"),
    SIGNATURE(0, "BM", "a BMP image"),
};

const char *file_kind_of(Bytes file) {
    if (file.size == 0) {
        return "empty";
    }
    for (size_t index = 0; index < COUNT_OF(signatures); index++) {
        size_t offset = signatures[index].offset;
        size_t size = signatures[index].size;
        if (file.size >= offset + size && memcmp(file.data + offset, signatures[index].bytes, size) == 0) {
            return signatures[index].kind;
        }
    }
    return NULL;
}
