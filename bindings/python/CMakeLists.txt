# The Python package's compiled module. `pip install .` builds this through scikit-build-core.
cmake_minimum_required(VERSION 3.22)
project(keyway_python LANGUAGES C CXX)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The system's libraries are used if it has them all. Otherwise they are fetched and compiled.
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
if(NOT DEFINED KEYWAY_BUNDLE_DEPENDENCIES)
  foreach(header rapidjson/reader.h toml++/toml.h pugixml.hpp utf8proc.h zlib.h zstd.h png.h)
    unset(folder)
    find_path(folder ${header} NO_CACHE)
    if(NOT folder)
      set(KEYWAY_BUNDLE_DEPENDENCIES ON)
    endif()
  endforeach()
endif()

set(KEYWAY_BUILD_RENDER ON)
add_subdirectory(${root} keyway EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_native PRIVATE keyway_app Threads::Threads)
target_compile_options(_native PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wall -Wextra>)
install(TARGETS _native LIBRARY DESTINATION keyway)
install(FILES ${keyway_BINARY_DIR}/NOTICES.txt DESTINATION keyway)
