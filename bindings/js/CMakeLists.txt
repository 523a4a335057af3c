# The engine as a WebAssembly module. scripts/wasm.sh builds this with Emscripten.
cmake_minimum_required(VERSION 3.22)
project(keyway_wasm LANGUAGES C CXX)

set(KEYWAY_BUILD_RENDER ON)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
add_compile_options(-fwasm-exceptions -msimd128)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
add_subdirectory(${root} keyway EXCLUDE_FROM_ALL)
set_target_properties(keyway_core keyway_formats keyway_render keyway_judge keyway_app
                      keyway_dependencies PROPERTIES POSITION_INDEPENDENT_CODE OFF)
# The searches are built for speed, and the rest for size.
target_compile_options(keyway_core PRIVATE -O2)
foreach(target keyway_formats keyway_render keyway_judge)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_executable(module ${sources})
target_link_libraries(module PRIVATE keyway_app)
target_include_directories(module PRIVATE ..)
target_compile_options(module PRIVATE -Wall -Wextra -Werror)
target_link_options(module PRIVATE -fwasm-exceptions --no-entry
  -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB -sSTACK_OVERFLOW_CHECK=0
  -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=HEAPU8
  -sEXPORTED_FUNCTIONS=_keyway_call,_keyway_reply_size,_malloc,_free)
