# keyway::compiled_dependencies: the libraries that keyway::formats links, if all are installed.
# The installed package reads this file too. They are found by name because their own CMake packages
# differ from one system to the next, and some hide the static archive.

function(keyway_find_compiled_dependencies)
  # A package that was built with KEYWAY_BUNDLE_DEPENDENCIES has them in one archive of its own.
  file(GLOB libraries ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../*keyway_dependencies.*)
  set(names "")
  if(NOT libraries)
    set(names pugixml utf8proc z zstd)
  endif()
  foreach(name IN LISTS names)
    if(KEYWAY_STATIC)
      set(name lib${name}.a)
    endif()
    find_library(KEYWAY_LIBRARY_${name} ${name})
    if(NOT KEYWAY_LIBRARY_${name})
      return()
    endif()
    list(APPEND libraries ${KEYWAY_LIBRARY_${name}})
  endforeach()
  add_library(keyway::compiled_dependencies INTERFACE IMPORTED GLOBAL)
  target_link_libraries(keyway::compiled_dependencies INTERFACE ${libraries})
endfunction()

if(NOT TARGET keyway::compiled_dependencies)
  keyway_find_compiled_dependencies()
endif()
