# shellcheck shell=bash disable=SC2034,SC2154 # packaging/players/build reads and sets the variables
# Any Linux on x86-64 with glibc 2.17 or later. The system's GCC compiles against that glibc's headers and libraries.
# packages: libsdl2-dev g++

sysroot=$cache/toolchain/x86_64-conda-linux-gnu/sysroot
platform=posix
host=x86_64-linux-gnu
cc="x86_64-linux-gnu-gcc --sysroot=$sysroot -B$sysroot/usr/lib64 -L$sysroot/usr/lib64 -L$sysroot/lib64"
cflags='-O2 -fPIE -fno-asynchronous-unwind-tables'
ldflags='-Wl,--gc-sections,--build-id,-z,relro,-z,now'
ldlibs='-pthread -ldl -lrt'
player_ldflags=-Wl,--allow-multiple-definition # for left_out.c
libraries='zlib libdeflate xxhash trimmed_utf8proc lua sqlite expat jansson libpng brotli freetype harfbuzz fribidi unistring
    ogg vorbis theora flac opus mpg123 sndfile sdl'

flags_freetype=-Os flags_harfbuzz=-Os flags_sndfile=-Os flags_flac=-Os flags_opus=-Os flags_expat=-Os
# A database of saved games is one plain table.
flags_sqlite=$(printf -- '-DSQLITE_OMIT_%s ' ALTERTABLE ANALYZE AUTHORIZATION AUTOMATIC_INDEX CTE DATETIME_FUNCS \
    DESERIALIZE FOREIGN_KEY INCRBLOB INTEGRITY_CHECK INTROSPECTION_PRAGMAS REINDEX SCHEMA_PRAGMAS VIRTUALTABLE WINDOWFUNC)
flags_lua=-DLUA_USE_POSIX
# The headers of X11, Wayland and the sound systems are the system's. Its libraries, which want a newer glibc, are
# only looked at for their names.
flags_sdl='-Os -idirafter /usr/include -idirafter /usr/include/x86_64-linux-gnu -L/usr/lib/x86_64-linux-gnu'
flags_sdl+=' -Wl,--allow-shlib-undefined'

prepare_toolchain() {
    [ ! -f "$cache/toolchain/done" ] || return 0
    command -v micromamba >/dev/null ||
        fail "the Linux player needs glibc 2.17, which Debian lacks and conda-forge has. Install micromamba, and try again"
    rm -rf "$cache/toolchain"
    micromamba create -q -y -p "$cache/toolchain" -c conda-forge sysroot_linux-64=2.17
    touch "$cache/toolchain/done"
}

toolchain_notice() {
    echo "The C library, and the display's and the sound system's libraries, are the host's own."
}
