# shellcheck shell=bash disable=SC2034,SC2154 # packaging/players/build reads and sets the variables
# WebAssembly, for browsers and Node. Emscripten gives the compiler and the C library, but none of its JavaScript.
# packages: zopfli

emscripten_version=4.0.9
toolchain=$cache/toolchain
cc=$cache/cc
ar=$toolchain/bin/llvm-ar
suffix=.js
cflags=-Oz
libraries='zlib libdeflate xxhash trimmed_utf8proc lua jansson libpng brotli freetype harfbuzz fribidi unistring
    ogg vorbis theora flac opus mpg123 sndfile'

# Those in which play spends its time.
flags_lua=-O2 flags_libdeflate=-Os flags_vorbis=-Os
# For 4:4:4 video, libtheora calls this through a pointer with two more arguments, which WebAssembly does not allow.
flags_theora='-Os -Doc_mb_fill_cmapping11(a,b)=oc_mb_fill_cmapping11(a,b,int(x),int(y))'
# Its rasterizer divides curves one way on the 64-bit processors that it knows, and otherwise elsewhere.
flags_freetype=-D_M_ARM64
flags_mpg123='-DSIZEOF_OFF_T=8 -DHAVE_DIRENT_H'

prepare_toolchain() {
    if [ ! -f "$toolchain/done" ]; then
        command -v micromamba >/dev/null ||
            fail "the web player needs Emscripten 4, which Debian lacks and conda-forge has. Install micromamba, and try again"
        rm -rf "$toolchain" "$cache/binaryen"
        micromamba create -q -y -p "$toolchain" -c conda-forge "emscripten=$emscripten_version"
        # The Binaryen that comes with that package is too old for its own optimiser's flags.
        micromamba create -q -y -p "$cache/binaryen" -c conda-forge binaryen=121
        touch "$toolchain/done"
    fi
    # emcc takes longer to start than most files take to compile, so only linking goes through it.
    write_file "$cc" <<SCRIPT
#!/bin/sh
case " \$* " in
*' -c '* | *' -E '* | *' -dumpversion '*)
    exec $toolchain/bin/clang $(PATH=$toolchain/bin:$PATH emcc --cflags -sSUPPORT_LONGJMP=wasm) "\$@" ;;
esac
PATH=$toolchain/bin:\$PATH EM_BINARYEN_ROOT=$cache/binaryen exec emcc -sSUPPORT_LONGJMP=wasm "\$@"
SCRIPT
    chmod +x "$cc"
}

toolchain_notice() {
    echo "Emscripten $emscripten_version (MIT), with its C library, musl (MIT)"
    echo
    cat "$toolchain"/lib/emscripten*/{LICENSE,system/lib/libc/musl/COPYRIGHT}
}
