# What everything outside the core is built with. `./dev` installs these on Debian and Ubuntu.

include(${CMAKE_CURRENT_LIST_DIR}/CompiledDependencies.cmake)
if(NOT TARGET keyway::compiled_dependencies)
  message(FATAL_ERROR "Keyway needs the development packages of pugixml, utf8proc, zlib and zstd. "
                      "If they have no static libraries here, configure with -DKEYWAY_STATIC=OFF. To "
                      "fetch and compile them instead, use -DKEYWAY_BUNDLE_DEPENDENCIES=ON.")
endif()

# toml++ is used as headers alone, since its packaged library is shared only.
set(keyway_headers rapidjson/reader.h toml++/toml.h pugixml.hpp utf8proc.h zlib.h zstd.h)
if(KEYWAY_BUILD_TESTS)
  list(APPEND keyway_headers nlohmann/json.hpp)
endif()
if(KEYWAY_BUILD_PROGRAM)
  list(APPEND keyway_headers CLI/CLI.hpp)
endif()
if(KEYWAY_BUILD_RENDER)
  list(APPEND keyway_headers png.h)

  add_library(keyway::render_dependencies INTERFACE IMPORTED GLOBAL)
  foreach(name png z)
    find_library(KEYWAY_SHARED_${name} ${name} REQUIRED)
    set(library ${KEYWAY_SHARED_${name}})
    if(KEYWAY_STATIC)
      # Debian's static libpng cannot go into a shared library.
      find_library(KEYWAY_STATIC_${name} lib${name}.a REQUIRED)
      set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
      set(library $<IF:${is_program},${KEYWAY_STATIC_${name}},${library}>)
    endif()
    target_link_libraries(keyway::render_dependencies INTERFACE ${library})
  endforeach()
endif()

add_library(keyway::header_dependencies INTERFACE IMPORTED GLOBAL)
foreach(header IN LISTS keyway_headers)
  string(MAKE_C_IDENTIFIER KEYWAY_INCLUDE_${header} variable)
  find_path(${variable} ${header} REQUIRED)
  target_include_directories(keyway::header_dependencies INTERFACE ${${variable}})
endforeach()

set(keyway_notices libcli11 libpng libpugixml rapidjson libtomlplusplus libutf8proc zlib1g libzstd)
list(TRANSFORM keyway_notices REPLACE ".+" "\\0=/usr/share/doc/\\0-dev/copyright")
