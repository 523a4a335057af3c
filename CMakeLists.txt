cmake_minimum_required(VERSION 3.22)
file(STRINGS include/keyway/version.hpp version REGEX "define KEYWAY_VERSION_")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(keyway VERSION ${version} LANGUAGES CXX
        DESCRIPTION "Exact routes and level checks on grids with keys, doors and wall breaks")

# A project that embeds Keyway gets the core alone, which needs no other package.
option(KEYWAY_BUILD_PROGRAM "Build the keyway program" ${PROJECT_IS_TOP_LEVEL})
option(KEYWAY_BUILD_FORMATS "Build keyway::formats" ${KEYWAY_BUILD_PROGRAM})
option(KEYWAY_BUILD_C_API "Build the shared library keyway_c" ${KEYWAY_BUILD_PROGRAM})
option(KEYWAY_BUNDLE_DEPENDENCIES "Compile the other libraries that Keyway uses from source" OFF)
option(KEYWAY_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(KEYWAY_BUILD_TESTS "Build the tests" OFF)
option(KEYWAY_BUILD_BENCHMARKS "Build the library benchmarks" OFF)
option(KEYWAY_BUILD_FUZZERS "Build the libFuzzer targets (Clang only)" OFF)
option(KEYWAY_STATIC "Link the program statically, which halves its start-up time" OFF)
option(KEYWAY_WERROR "Treat compiler warnings as errors" OFF)
option(KEYWAY_JOIN_ENGINES "Compile the engines together, for a quicker unoptimised build" OFF)
option(KEYWAY_QUICK_BUILD "Precompile the tests' headers, and link with lld or gold if present" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)
if(MINGW AND PROJECT_IS_TOP_LEVEL)
  # No DLL of the compiler's is needed, and the stack is as large as on other systems.
  add_link_options(-static -Wl,--stack,8388608)
endif()

keyway_add_library(core base model rules analysis engines solver repair wording)

# The bindings ask for the pictures and the judge problems without the program.
if(KEYWAY_BUILD_PROGRAM OR KEYWAY_BUILD_C_API)
  set(KEYWAY_BUILD_RENDER ON)
endif()

if(KEYWAY_BUILD_FORMATS OR KEYWAY_BUILD_RENDER)
  find_package(Threads REQUIRED)
  if(KEYWAY_BUNDLE_DEPENDENCIES)
    include(cmake/BundledDependencies.cmake)
  else()
    include(cmake/Dependencies.cmake)
  endif()
  keyway_write_notices(${keyway_notices})

  keyway_add_library(os os)
  target_link_libraries(keyway_os PUBLIC keyway::core PRIVATE Threads::Threads)

  keyway_add_library(formats formats)
  keyway_embed_assets(formats init/presets)
  target_link_libraries(keyway_formats PUBLIC keyway::core PRIVATE keyway::compiled_dependencies
                        $<BUILD_INTERFACE:keyway::header_dependencies>)
endif()

if(KEYWAY_BUILD_RENDER)
  keyway_add_library(judge contest/input contest/problems)
  target_link_libraries(keyway_judge PUBLIC keyway::core keyway::header_dependencies)

  keyway_add_library(render render)
  keyway_embed_assets(render page/assets)
  target_link_libraries(keyway_render PUBLIC keyway::formats keyway::header_dependencies
                        keyway::render_dependencies)

  keyway_add_library(app app)
  target_include_directories(keyway_app INTERFACE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(keyway_app PUBLIC keyway::render keyway::judge Threads::Threads)

  if(KEYWAY_BUILD_C_API)
    add_subdirectory(bindings/c)
  endif()
endif()

if(KEYWAY_BUILD_PROGRAM)
  keyway_add_library(stress contest/stress contest/generate contest/programs contest/custom)
  target_link_libraries(keyway_stress PUBLIC keyway::app keyway::os)

  keyway_add_program(keyway src/cli)
  target_compile_definitions(keyway PRIVATE KEYWAY_VERSION="${PROJECT_VERSION}")
  target_link_libraries(keyway PRIVATE keyway::stress)
  # Inlined into its callers, the program's operator delete looks mismatched to GCC.
  set_source_files_properties(src/cli/allocation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # Parsing arguments takes microseconds, and optimising the parser fully takes half a minute.
  set_source_files_properties(src/cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS $<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<CONFIG:Release>>:-O1>)
  keyway_optimise_less(keyway keyway_stress keyway_app keyway_render keyway_formats)
  if(KEYWAY_STATIC)
    target_link_options(keyway PRIVATE -static -Wl,--gc-sections)
  endif()
endif()

if(KEYWAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KEYWAY_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(KEYWAY_BUILD_FUZZERS)
  keyway_add_fuzzers()
endif()
if(KEYWAY_INSTALL)
  include(cmake/Install.cmake)
endif()
