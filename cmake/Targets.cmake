# How Keyway's libraries and programs are made. Each takes every .cpp file in its folders.

# Unless CMAKE_UNITY_BUILD is off, each top folder of src compiles as one file, since most of a small
# file's time goes on the standard headers. The engines go by subfolder, so that an edit to one is
# quick and its inlining does not depend on the others. The parsers' libraries are slow to compile,
# so formats/tree is a file of its own. A file for AVX2 stays apart.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     ${PROJECT_SOURCE_DIR}/src/*.cpp)
list(FILTER sources EXCLUDE REGEX "_avx2")
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  if(KEYWAY_JOIN_ENGINES OR NOT folder MATCHES "^engines/")
    # The regions engine brings its own names into the namespace that all share.
    string(REGEX MATCH "^engines/regions|^formats/tree|^[^/]+" folder ${folder})
  endif()
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(src/${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

# The folders of src/os that this system does not take.
if(WIN32)
  set(other_systems "posix|linux|macos")
elseif(APPLE)
  set(other_systems "windows|linux")
else()
  set(other_systems "windows|macos")
endif()

if(KEYWAY_QUICK_BUILD AND NOT CMAKE_CROSSCOMPILING)
  include(CheckLinkerFlag)
  foreach(linker lld gold)
    check_linker_flag(CXX -fuse-ld=${linker} KEYWAY_HAS_${linker})
    if(KEYWAY_HAS_${linker})
      add_link_options(-fuse-ld=${linker})
      break()
    endif()
  endforeach()
endif()

function(keyway_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_MODE GROUP)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
      -ffunction-sections -fdata-sections $<$<BOOL:${KEYWAY_WERROR}>:-Werror>)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj)
  elseif(MINGW)
    # GCC spills AVX registers as if the stack were aligned to 32 bytes, and on Windows it is not.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj
                           $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports faults inside std::string, std::optional and std::function that cannot happen.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# For code that gains nothing from the searches' level of optimisation, and is slow to compile at it.
function(keyway_optimise_less)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    foreach(target IN LISTS ARGN)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O0>)
      if(CMAKE_CXX_FLAGS_RELEASE MATCHES -O3)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
      endif()
    endforeach()
  endif()
endfunction()

# keyway_add_library(NAME FOLDER...) makes keyway::NAME from those folders of src.
function(keyway_add_library name)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/src/os/(${other_systems})/[^/]+$")
  add_library(keyway_${name} STATIC ${sources})
  add_library(keyway::${name} ALIAS keyway_${name})
  # Position-independent, so that a game can link it into a plug-in.
  set_target_properties(keyway_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden)
  keyway_configure(keyway_${name})
endfunction()

function(keyway_add_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_executable(${name} ${sources})
  keyway_configure(${name})
endfunction()

# Makes LAYER/assets.hpp, in which src/LAYER/FOLDER/NAME.EXT is the string assets::NAME_EXT.
function(keyway_embed_assets layer folder)
  file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${layer}/${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
  set(header "#pragma once\n#include <string_view>\nnamespace keyway::${layer}::assets {\n")
  foreach(asset IN LISTS assets)
    cmake_path(GET asset FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${asset} text)
    string(APPEND header "inline constexpr std::string_view ${name} = R\"asset(${text})asset\";\n")
  endforeach()
  set(folder ${PROJECT_BINARY_DIR}/generated)
  file(WRITE ${folder}/assets.new "${header}}\n")
  configure_file(${folder}/assets.new ${folder}/${layer}/assets.hpp COPYONLY)
  target_include_directories(keyway_${layer} SYSTEM PRIVATE ${folder})
endfunction()

function(keyway_add_fuzzers)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fuzz/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    keyway_configure(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE keyway::formats keyway::judge)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endfunction()

# keyway_write_notices(NAME=FILE...) joins the licences of the libraries that are compiled in, as
# NOTICES.txt, which goes into every package.
function(keyway_write_notices)
  set(text "Keyway is built with these libraries.\n")
  foreach(notice IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.+)" notice ${notice})
    set(licence "See the system's package of this library.\n")
    if(KEYWAY_BUNDLE_DEPENDENCIES OR EXISTS ${CMAKE_MATCH_2})
      file(READ ${CMAKE_MATCH_2} licence)
    endif()
    string(APPEND text "\n======== ${CMAKE_MATCH_1} ========\n\n${licence}")
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/NOTICES.txt "${text}")
endfunction()
