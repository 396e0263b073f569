# shellcheck shell=bash disable=SC2034,SC2046,SC2154 # `build` sets and reads the variables; lists of files are words
# How each library is built for a ready-made player; `build` has the helpers. A recipe compiles only what Troglodyte
# calls, and no code for a particular processor, so that all targets compute the same. uses_NAME lists the libraries
# whose headers it needs, if the target has them, and inputs_NAME the files of this folder that it reads. sources_NAME
# lists what an export carries of an LGPL library, if only a part of it is used.

recipe_zlib() {
    from zlib Zlib LICENSE
    headers . zlib.h zconf.h
    compile '' {adler32,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c
}

recipe_libdeflate() {
    from libdeflate MIT COPYING
    headers . libdeflate.h
    compile -I. lib/*.c lib/x86/*.c
}

recipe_xxhash() {
    from xxhash BSD-2-Clause LICENSE
    headers . xxhash.h
    compile '' xxhash.c
}

recipe_utf8proc() {
    from utf8proc MIT LICENSE.md
    { defines UTF8PROC_STATIC && cat utf8proc.h; } > "$prefix/include/utf8proc.h"
    compile -DUTF8PROC_STATIC utf8proc.c
}

# For a target without trogc. The functions whose tables are gone get other names, so that a call of one does not link.
inputs_trimmed_utf8proc=trim_utf8proc.c
recipe_trimmed_utf8proc() {
    from utf8proc MIT LICENSE.md
    { defines UTF8PROC_STATIC && cat utf8proc.h; } > "$prefix/include/utf8proc.h"
    gcc -O2 -I. -o trim "$here/trim_utf8proc.c"
    ./trim > trimmed.c
    mv trimmed.c utf8proc_data.c
    for function in {to,is}{lower,upper} totitle grapheme_break{,_stateful} {decompose,map}{,_custom} NF{C,D,KC,KD,KC_Casefold}; do
        defines "utf8proc_$function=trimmed_$function"
    done > trimmed.h
    compile '-DUTF8PROC_STATIC -include trimmed.h' utf8proc.c
}

# Under the names of base/portable_math.h. renames.h makes another library call these in place of the system's.
recipe_musl() {
    from musl MIT COPYRIGHT
    local functions=({,a}{sin,cos,tan} atan2 exp log{,2,10} pow) function
    {
        echo '#include <math.h>'
        for function in "${functions[@]}"; do
            echo "#undef $function"
            echo "#define $function portable_$function"
            echo "double $function(double$([[ $function != @(atan2|pow) ]] || echo ', double'));"
        done
    } > "$prefix/include/renames.h"
    # Its inner names too, which Emscripten's C library has as well.
    for function in __{{sin,cos,tan}{,l},rem_pio2,rem_pio2_large,math_{divzero,invalid,oflow,uflow,xflow}} \
        __{exp,log,log2,pow_log}_data; do
        defines "$function=portable$function"
    done > inner.h
    defines hidden= __BYTE_ORDER=1234 __LITTLE_ENDIAN=1234 __BIG_ENDIAN=4321 >> inner.h
    mkdir stubs && touch stubs/{endian,features,fp_arch}.h
    cp src/internal/libm.h src/math
    sed -i -E 's/<(endian|features)\.h>|"(fp_arch)\.h"/"stubs\/\1\2.h"/' src/math/{libm,*_data}.h
    cd src/math || return
    compile "-O2 -I../.. -include $prefix/include/renames.h -include inner.h" "${functions[@]/%/.c}" \
        __{sin,cos,tan,rem_pio2,rem_pio2_large,math_{divzero,invalid,oflow,uflow,xflow}}.c {exp,log,log2,pow}_data.c
}

uses_lua=musl
recipe_lua() {
    from lua5.4 MIT debian/copyright
    defines 'DEB_HOST_MULTIARCH=""' > src/lua5.4-deb-multiarch.h
    headers . src/{lua,luaconf,lualib,lauxlib,lua5.4-deb-multiarch}.h
    rm src/{lua,luac,linit,liolib,loslib,loadlib}.c
    # As packaging/portable.mk does for the system's Lua.
    cat > calls.h <<'HEADER'
#include "src/lprefix.h"
#include <renames.h>
#include <stdio.h>
#include <string.h>
int portable_snprintf(char *text, size_t size, const char *format, ...);
#undef snprintf
#define snprintf portable_snprintf
#define strcoll strcmp
HEADER
    # The seed of runtime/sandbox/seed.c.
    compile '-include calls.h -DLUA_COMPAT_5_3 -Dluai_makeseed(L)=0x54726f67U' src/*.c
}

recipe_sqlite() {
    from sqlite3 'public domain' LICENSE.md
    make -f Makefile.linux-gcc TOP=. OPTS="$(grep -o -- '-DSQLITE_\w*' <<< "$extra_flags" | xargs)" sqlite3.c
    headers . sqlite3.h
    compile "-Os -DSQLITE_DEFAULT_MEMSTATUS=0 $(printf -- '-DSQLITE_OMIT_%s ' DEPRECATED JSON LOAD_EXTENSION \
        PROGRESS_CALLBACK SHARED_CACHE TRACE UTF16)" sqlite3.c
}

recipe_expat() {
    from expat MIT expat/COPYING
    cd expat/lib || return
    defines BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_GE XML_NS XML_DEV_URANDOM > expat_config.h
    [ "$platform" != windows ] || sed -i /URANDOM/d expat_config.h
    headers . expat.h expat_external.h
    compile -I. xml{parse,role,tok}.c
}

recipe_jansson() {
    from jansson MIT LICENSE
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' src/jansson_config.h.in > src/jansson_config.h
    touch src/jansson_private_config.h
    headers . src/jansson{,_config}.h
    compile '-Isrc -DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_ATOMIC_BUILTINS' src/*.c
}

uses_libpng=zlib
recipe_libpng() {
    from libpng1.6 libpng-2.0 LICENSE
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    headers . png.h pngconf.h pnglibconf.h
    rm pngtest.c
    compile '' png*.c
}

recipe_brotli() {
    from brotli MIT LICENSE
    headers brotli c/include/brotli/*.h
    compile -Ic/include c/common/*.c c/dec/*.c
}

# With all that Debian's has for reading fonts: WOFF needs zlib, WOFF2 Brotli, and some bitmap fonts libpng.
uses_freetype='zlib brotli libpng'
recipe_freetype() {
    from freetype FTL docs/FTL.TXT
    sed -i '/sdf_renderer/d' include/freetype/config/ftmodule.h
    cp -r include/. "$prefix/include"
    local options=-DFT_CONFIG_OPTION_SYSTEM_ZLIB
    ! has brotli || options+=' -DFT_CONFIG_OPTION_USE_BROTLI'
    ! has libpng || options+=' -DFT_CONFIG_OPTION_USE_PNG'
    compile "-Iinclude -DFT2_BUILD_LIBRARY $options" src/base/ft{base,bbox,bitmap,debug,glyph,init,mm,synth,system}.c \
        src/{autofit/autofit,bdf/bdf,cff/cff,cid/type1cid,gzip/ftgzip,lzw/ftlzw,pcf/pcf,pfr/pfr,psaux/psaux}.c \
        src/{pshinter/pshinter,psnames/psnames,raster/raster,sfnt/sfnt,smooth/smooth,svg/svg,truetype/truetype}.c \
        src/{type1/type1,type42/type42,winfonts/winfnt}.c
}

# Only the shaper, for formats/media/shaper.c, which gives it FreeType's glyphs and hides Apple's tables. What is
# left out must change no result there, since other builds use the system's HarfBuzz.
recipe_harfbuzz() {
    from harfbuzz MIT COPYING
    headers . src/hb*.h
    printf '#undef HB_NO_%s\n' LANGUAGE_LONG LEGACY OT_SHAPE_FRACTIONS VAR > src/config-override.h
    compile "-std=c++11 -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_TINY -DHAVE_CONFIG_OVERRIDE_H \
        -DHB_NO_OT_FONT -DHB_NO_FALLBACK_SHAPE -DHB_NO_WIN1256" src/harfbuzz.cc
}

sources_fribidi='COPYING lib'
recipe_fribidi() {
    from fribidi LGPL-2.1-or-later COPYING
    cd lib || return
    sed -e "s/@FRIBIDI_VERSION@/$version/; s/@SIZEOF_INT@/4/; s/@FRIBIDI_MSVC.*/#define FRIBIDI_LIB_STATIC/; s/@[A-Z_]*@/0/" \
        fribidi-config.h.in > fribidi-config.h
    headers . fribidi*.h
    compile '-I. -DHAVE_STDLIB_H -DHAVE_STRING_H -DHAVE_STRINGIZE -DSTDC_HEADERS' \
        fribidi{,-bidi,-bidi-types,-brackets,-mirroring,-run}.c
}

# Only its rules for breaking lines.
sources_unistring='COPYING COPYING.LIB lib/unitypes.in.h lib/unilbrk.in.h lib/unilbrk lib/uniwidth/cjk.h lib/streq.h'
recipe_unistring() {
    from libunistring LGPL-3.0-or-later COPYING.LIB COPYING
    cd lib || return
    sed 's|<unistring/stdint.h>|<stdint.h>|' unitypes.in.h > unitypes.h
    sed /localcharset/d unilbrk.in.h > unilbrk.h
    headers . unitypes.h unilbrk.h
    touch config.h
    compile -I. unilbrk/{lbrktables,u32-possible-linebreaks}.c
}

recipe_ogg() {
    from libogg BSD-3-Clause COPYING
    sed -E 's/@INCLUDE_[A-Z_]*@/1/; s/@SIZE([0-9]+)@/int\1_t/; s/@USIZE([0-9]+)@/uint\1_t/' \
        include/ogg/config_types.h.in > include/ogg/config_types.h
    headers ogg include/ogg/*.h
    compile -Iinclude src/{bitwise,framing}.c
}

# Its own `configure` would add -ffast-math, and the samples would then differ from one target to the next.
uses_vorbis='musl ogg'
recipe_vorbis() {
    from libvorbis BSD-3-Clause COPYING
    headers vorbis include/vorbis/*.h
    rm lib/{barkmel,psytune,tone,vorbisfile}.c
    # libsndfile names the encoder, whose tables are six times the size of the decoder. Nothing here encodes.
    echo 'int vorbis_encode_init_vbr(void *info, long channels, long rate, float quality) { return -130; }' \
        > lib/vorbisenc.c
    compile '-include renames.h -Iinclude -Ilib -Dalloca=__builtin_alloca' lib/*.c
}

uses_theora=ogg
recipe_theora() {
    from libtheora BSD-3-Clause COPYING
    headers theora include/theora/{codec,theoradec}.h
    compile -Iinclude lib/{bitpack,decinfo,decode,dequant,fragment,huffdec,idct,info,internal,quant,state}.c
}

uses_flac=ogg
recipe_flac() {
    from flac BSD-3-Clause COPYING.Xiph
    for header in include/FLAC/*.h; do
        { defines FLAC__NO_DLL && cat "$header"; } | install -D -m 644 /dev/stdin "$prefix/$header"
    done
    defines FLAC__NO_DLL FLAC__NO_ASM FLAC__HAS_OGG CPU_IS_BIG_ENDIAN=0 ENABLE_64_BIT_WORDS HAVE_{LROUND,FSEEKO} \
        HAVE_{STDINT_H,INTTYPES_H,BSWAP16,BSWAP32} "PACKAGE_VERSION=\"$version\"" > config.h
    rm src/libFLAC/{*_intrin_*,metadata_iterators}.c
    compile '-DHAVE_CONFIG_H -I. -Iinclude -Isrc/libFLAC/include' src/libFLAC/*.c \
        $([ "$platform" != windows ] || echo src/share/win_utf8_io/*.c)
}

uses_opus=musl
recipe_opus() {
    from opus BSD-3-Clause COPYING
    headers opus include/*.h
    rm src/*{_demo,_compare}.c celt/*_demo.c
    compile '-include renames.h -DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINT -DHAVE_LRINTF -Iinclude -Icelt -Isilk -Isilk/float' \
        src/*.c celt/*.c silk/*.c silk/float/*.c
}

uses_mpg123=musl
recipe_mpg123() {
    from mpg123 LGPL-2.1 COPYING
    sed -e "s/@PACKAGE_VERSION@/$version/; s/@BUILD_NO_LARGENAME@/1/" \
        -e "s/@API_VERSION@/$(sed -n 's/^API_VERSION=//p' configure.ac)/" \
        -e 's/@INCLUDE_STDLIB_H@/#include <stdlib.h>/; s|@INCLUDE_SYS_TYPE_H@|#include <sys/types.h>|' \
        src/libmpg123/mpg123.h.in > src/libmpg123/mpg123.h
    headers . src/libmpg123/{mpg123,fmt123}.h
    defines OPT_GENERIC REAL_IS_FLOAT IEEE_FLOAT ACCURATE_ROUNDING GAPLESS RUNTIME_TABLES FRAME_INDEX INDEX_SIZE=1000 \
        NO_{8BIT,32BIT,DOWNSAMPLE,NTOM,EQUALIZER,ICY,MOREINFO,WARNING,ERRORMSG,ERETURN} \
        HAVE_{STDIO,STDLIB,STDINT,INTTYPES,STRING,STRINGS,LIMITS,UNISTD,SYS_TYPES,SYS_STAT}_H HAVE_STRERROR \
        NO_CATCHSIGNAL HAVE_DIRENT_H lfs_alias_t=long SIZEOF_OFF_T="$([ "$platform" = windows ] && echo 4 || echo 8)" > src/config.h
    # Only trogc reads tags.
    [ "$platform" = windows ] || defines NO_{FEEDER,ID3V2,STRING} >> src/config.h
    compile '-include renames.h -Isrc -Isrc/compat -Isrc/libmpg123' src/compat/compat{,_str}.c \
        src/libmpg123/{dct64,format,frame,id3,index,layer1,layer2,layer3,libmpg123,optimize,parse,readers}.c \
        src/libmpg123/{synth,synth_real,tabinit}.c $([ "$platform" != windows ] || echo src/libmpg123/stringbuf.c)
}

uses_sndfile='ogg vorbis flac opus'
recipe_sndfile() {
    from libsndfile LGPL-2.1-or-later COPYING
    headers . include/sndfile.h
    local windows=0
    [ "$platform" != windows ] || windows=1
    defines COMPILER_IS_GCC CPU_IS_LITTLE_ENDIAN CPU_{IS_BIG_ENDIAN,CLIPS_NEGATIVE,CLIPS_POSITIVE}=0 \
        HAVE_EXTERNAL_XIPH_LIBS HAVE_MPEG=0 ENABLE_EXPERIMENTAL_CODE=0 {OS_IS_WIN32,USE_WINDOWS_API}=$windows \
        HAVE_{LRINT,LRINTF,SSIZE_T,GMTIME,GETTIMEOFDAY,FTRUNCATE} HAVE_{STDINT,INTTYPES,STDBOOL,UNISTD,SYS_TIME,SYS_TYPES}_H \
        HAVE_DECL_S_IRGRP PACKAGE_NAME='"libsndfile"' "PACKAGE_VERSION=\"$version\"" > src/config.h
    rm src/{test_*,new}.c src/G72x/*_test.c
    compile '-Iinclude -Isrc' src/*.c src/{ALAC,G72x,GSM610}/*.c
}

# On Linux it opens the host's display and sound libraries when it runs, and needs none of them to start.
recipe_sdl() {
    from libsdl2 Zlib LICENSE.txt
    # Its table of all functions, through which another SDL can replace it, would keep the linker from dropping any.
    sed -i 's/define SDL_DYNAMIC_API 1/define SDL_DYNAMIC_API 0/' src/dynapi/SDL_dynapi.h
    configure --disable-{sensor,power,video-offscreen,video-vulkan,video-opengles1,video-kmsdrm,video-rpi,video-vivante} \
        --disable-{jack,esd,arts,nas,sndio,oss,fusionsound,libsamplerate,hidapi-libusb,video-directfb,rpath} \
        ac_cv_header_windows_gaming_input_h=no ac_cv_header_d3d12_h=no
    make -j"$jobs" install-hdrs install-lib
    mv "$prefix"/include/SDL2/* "$prefix/include"
    mv "$prefix/lib/libSDL2.a" "$prefix/libsdl.a"
}

recipe_memmem() {
    from musl MIT COPYRIGHT
    compile -O2 src/string/memmem.c
}

# ---- In trogc only

recipe_zstd() {
    from libzstd BSD-3-Clause LICENSE
    headers . lib/zstd{,_errors}.h
    compile '-DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0' lib/{common,decompress}/*.c
}

# All of HarfBuzz, which in trogc takes the place of the player's part of it.
recipe_harfbuzz_subset() {
    from harfbuzz MIT COPYING
    compile '-std=c++11 -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_NO_WIN1256' src/harfbuzz-subset.cc
}

recipe_jpeg() {
    from libjpeg-turbo 'IJG and BSD-3-Clause' LICENSE.md README.ijg
    cmake -S . -B out -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER="$cc" \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DENABLE_SHARED=OFF -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF
    headers . j{peglib,error,morecfg}.h out/jconfig.h
    compile '-I. -Iout' j{aricom,comapi,error,idct{flt,fst,int,red},mem{mgr,nobs},quant{1,2},simd_none,utils}.c \
        jd{api{min,std},arith,atasrc,coefct,color,dctmgr,huff,icc,input,mainct,marker,master,merge,phuff,postct,sample}.c
}

recipe_webp() {
    from libwebp BSD-3-Clause COPYING
    headers webp src/webp/{decode,demux,mux_types,types}.h
    rm src/dsp/{*enc*,cost*,ssim*}.c src/utils/{*encode*,bit_writer*}.c
    compile -I. src/{dec,demux,dsp,utils}/*.c
}

recipe_exif() {
    from libexif LGPL-2.1-or-later COPYING
    echo '#include <stdint.h>' > libexif/_stdint.h
    defines 'GETTEXT_PACKAGE="libexif"' > config.h
    headers libexif libexif/{exif-*,_stdint}.h
    compile -I. libexif/*.c libexif/*/*.c
}

uses_minizip=zlib
recipe_minizip() {
    from minizip Zlib debian/copyright
    headers minizip zip.h ioapi.h
    compile -DNOCRYPT zip.c ioapi.c
}

recipe_pcre2() {
    from pcre2 BSD-3-Clause LICENCE
    cd src || return
    cp config.h.generic config.h
    cp pcre2_chartables.c.dist pcre2_chartables.c
    { defines PCRE2_STATIC && cat pcre2.h.generic; } | tee pcre2.h > "$prefix/include/pcre2.h"
    rm pcre2_{dfa_match,dftables,fuzzsupport,jit_test,printint}.c
    compile '-DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE' \
        $(printf '%s\n' pcre2_*.c | grep -vE 'jit_m|ucptables')
}

recipe_microhttpd() {
    from libmicrohttpd LGPL-2.1-or-later COPYING
    configure --disable-{https,curl,doc,examples,bauth,dauth,postprocessor,httpupgrade}
    make -j"$jobs" -C src/microhttpd libmicrohttpd.la
    headers . src/include/microhttpd.h
    cp src/microhttpd/.libs/libmicrohttpd.a "$prefix"
}
