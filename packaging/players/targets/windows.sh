# shellcheck shell=bash disable=SC2034 # packaging/players/build reads the variables
# 64-bit Windows, through MinGW-w64. Everything but the system's own libraries is linked in.
# packages: g++-mingw-w64-x86-64-posix cmake zip

host=x86_64-w64-mingw32
cc=$host-gcc-posix
ar=$host-ar
suffix=.exe
# MinGW's printf and strtod, unlike the system's, are those of ISO C.
cflags='-O2 -D__USE_MINGW_ANSI_STDIO=1'
# The stack is as large as Linux's.
ldflags='-static -municode -Wl,--gc-sections,--no-insert-timestamp,--stack,8388608'
ldlibs='-lws2_32 -lshell32 -lole32 -loleaut32 -luuid -lgdi32 -limm32 -lwinmm -lversion -lsetupapi'
libraries='zlib libdeflate xxhash utf8proc lua sqlite expat jansson libpng brotli freetype harfbuzz fribidi unistring
    ogg vorbis theora flac opus mpg123 sndfile memmem sdl'
tool_libraries='harfbuzz_subset zstd jpeg webp exif minizip pcre2 microhttpd'

# Or Lua would keep to C89, and do without log2 and hexadecimal floats.
flags_lua=-D_WIN32_WCE
flags_harfbuzz_subset=-Os
flags_freetype=-Os flags_harfbuzz=-Os flags_sndfile=-Os flags_flac=-Os flags_opus=-Os flags_expat=-Os flags_sdl=-Os flags_pcre2=-Os

toolchain_notice() {
    echo "MinGW-w64 runtime $(dpkg-query -W -f '${Version}' mingw-w64-common)"
    echo
    cat /usr/share/doc/mingw-w64-common/copyright
}
