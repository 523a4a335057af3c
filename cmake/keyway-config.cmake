# find_package(keyway) gives keyway::core, which needs nothing else. It gives keyway::formats too
# where pugixml, zlib and zstd are installed; ask for COMPONENTS formats to insist on it.
# keyway::c is the C API.

include(${CMAKE_CURRENT_LIST_DIR}/keyway-core.cmake)
set(keyway_core_FOUND TRUE)

set(keyway_formats_FOUND FALSE)
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/keyway-formats.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/CompiledDependencies.cmake)
  if(TARGET keyway::compiled_dependencies)
    include(${CMAKE_CURRENT_LIST_DIR}/keyway-formats.cmake)
    set(keyway_formats_FOUND TRUE)
  endif()
endif()

set(keyway_c_FOUND FALSE)
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/keyway-c.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/keyway-c.cmake)
  set(keyway_c_FOUND TRUE)
endif()

foreach(keyway_component IN LISTS keyway_FIND_COMPONENTS)
  if(keyway_FIND_REQUIRED_${keyway_component} AND NOT keyway_${keyway_component}_FOUND)
    set(keyway_FOUND FALSE)
    set(keyway_NOT_FOUND_MESSAGE "no component ${keyway_component}: there are core, c, and formats, \
which needs the development packages of pugixml, zlib and zstd")
  endif()
endforeach()
