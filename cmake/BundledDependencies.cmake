# KEYWAY_BUNDLE_DEPENDENCIES: compiles the parts of other libraries that Keyway uses, for a system
# that has no packages of them. KEYWAY_SOURCES names a folder with one subfolder for each, as
# `need_sources` in scripts/common.sh makes; without it they are fetched from their makers.

enable_language(C)
include(CheckCCompilerFlag)
set(KEYWAY_SOURCES "" CACHE PATH "The sources of the bundled libraries")

# keyway_find_source(NAME URL SHA256 NOTICE PART...) sets NAME to that library's folder, and adds
# its licence to `keyway_notices` unless NOTICE is "". Only the PARTs are unpacked: zstd's tests have
# symbolic links, which Windows may refuse to make.
function(keyway_find_source name url hash notice)
  set(folder ${KEYWAY_SOURCES}/${name})
  set(licence ${folder}/debian/copyright)
  if(NOT KEYWAY_SOURCES)
    set(download ${PROJECT_BINARY_DIR}/fetched/${name}-${hash})
    if(NOT EXISTS ${download})
      file(DOWNLOAD ${url} ${download}.tar.gz EXPECTED_HASH SHA256=${hash} TLS_VERIFY ON)
      set(parts ${ARGN} ${notice})
      list(TRANSFORM parts PREPEND "*/")
      file(ARCHIVE_EXTRACT INPUT ${download}.tar.gz DESTINATION ${download}.new PATTERNS ${parts})
      file(GLOB top ${download}.new/*)
      file(RENAME ${top} ${download})
    endif()
    set(folder ${download})
    set(licence ${folder}/${notice})
  endif()
  set(${name} ${folder} PARENT_SCOPE)
  if(notice)
    set(keyway_notices ${keyway_notices} ${name}=${licence} PARENT_SCOPE)
  endif()
endfunction()

set(github https://github.com)
keyway_find_source(pugixml ${github}/zeux/pugixml/archive/v1.14.tar.gz
  610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e LICENSE.md src)
keyway_find_source(utf8proc ${github}/JuliaStrings/utf8proc/archive/v2.8.0.tar.gz
  a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc LICENSE.md *.c *.h)
keyway_find_source(zlib  ${github}/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23 LICENSE *.c *.h)
keyway_find_source(zstd ${github}/facebook/zstd/archive/v1.5.7.tar.gz
  37d7284556b20954e56e1ca85b80226768902e2edabd3b649e9e72c0c9012ee3 LICENSE lib)
keyway_find_source(libpng
  https://downloads.sourceforge.net/project/libpng/libpng16/1.6.50/libpng-1.6.50.tar.gz
  708f4398f996325819936d447f982e0db90b6b8212b7507e7672ea232210949a LICENSE *.c *.h scripts)
keyway_find_source(tomlplusplus ${github}/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz
  fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2 LICENSE include)
# RapidJSON has made no release since 2016, so this is a commit of 2025.
keyway_find_source(rapidjson
  ${github}/Tencent/rapidjson/archive/24b5e7a8b27f42fa16b96fc70aade9106cf7102f.tar.gz
  2d2601a82d2d3b7e143a3c8d43ef616671391034bc46891a9816b79cf2d3e7a8 license.txt include)
keyway_find_source(cli11 ${github}/CLIUtils/CLI11/archive/v2.4.2.tar.gz
  f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a LICENSE include)

set(zlib_sources adler32 compress crc32 deflate inffast inflate inftrees trees zutil)
list(TRANSFORM zlib_sources REPLACE ".+" "${zlib}/\\0.c")
set(libpng_sources error get mem read rio rtran rutil set trans wio write wtran wutil)
list(TRANSFORM libpng_sources REPLACE ".+" "${libpng}/png\\0.c")
file(GLOB zstd_sources ${zstd}/lib/common/*.c ${zstd}/lib/decompress/*.c)
set(generated ${PROJECT_BINARY_DIR}/bundled)
configure_file(${libpng}/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h COPYONLY)

add_library(keyway_dependencies STATIC ${pugixml}/src/pugixml.cpp ${zlib_sources} ${zstd_sources}
            ${libpng}/png.c ${libpng_sources} ${utf8proc}/utf8proc.c)
set_target_properties(keyway_dependencies PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
                      C_STANDARD 11 CXX_STANDARD 20 C_VISIBILITY_PRESET hidden
                      CXX_VISIBILITY_PRESET hidden)
target_include_directories(keyway_dependencies PRIVATE ${zlib} ${generated})
target_compile_definitions(keyway_dependencies PRIVATE
  ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE= ZSTDERRORLIB_VISIBILITY=
  PNG_ARM_NEON_OPT=0 UTF8PROC_STATIC)
if(NOT MSVC)
  target_compile_options(keyway_dependencies PRIVATE -w -ffunction-sections -fdata-sections)
endif()
# With these macros, older zlib and libpng take macOS for classic Mac OS.
check_c_compiler_flag(-fno-define-target-os-macros KEYWAY_HAS_TARGET_OS_MACROS)
if(KEYWAY_HAS_TARGET_OS_MACROS)
  target_compile_options(keyway_dependencies PRIVATE -fno-define-target-os-macros)
endif()

foreach(name compiled render)
  add_library(keyway::${name}_dependencies INTERFACE IMPORTED GLOBAL)
  target_link_libraries(keyway::${name}_dependencies INTERFACE keyway_dependencies)
endforeach()

add_library(keyway::header_dependencies INTERFACE IMPORTED GLOBAL)
target_include_directories(keyway::header_dependencies INTERFACE ${pugixml}/src ${zlib} ${zstd}/lib
  ${libpng} ${generated} ${tomlplusplus}/include ${rapidjson}/include
  ${cli11}/include ${utf8proc})
target_compile_definitions(keyway::header_dependencies INTERFACE UTF8PROC_STATIC)

if(KEYWAY_BUILD_TESTS)
  # The tests read Keyway's JSON with a parser that did not write it.
  keyway_find_source(json ${github}/nlohmann/json/archive/v3.11.3.tar.gz
    0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406 "" include)
  target_include_directories(keyway::header_dependencies INTERFACE ${json}/include)

  keyway_find_source(googletest ${github}/google/googletest/archive/refs/tags/v1.15.2.tar.gz
    7b42b4d6ed48810c5362c265a17faebe90dc2373c885e5216439d37927f02926 "" googletest)
  set(gtest ${googletest}/googletest)
  add_library(keyway_gtest STATIC ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
  target_include_directories(keyway_gtest SYSTEM PUBLIC ${gtest}/include PRIVATE ${gtest})
  target_compile_features(keyway_gtest PUBLIC cxx_std_20)
  target_compile_options(keyway_gtest PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  add_library(GTest::gtest ALIAS keyway_gtest)
  add_library(GTest::gtest_main ALIAS keyway_gtest)
endif()
