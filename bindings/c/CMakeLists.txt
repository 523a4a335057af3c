# The shared library keyway_c.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(keyway_c SHARED ${sources})
add_library(keyway::c ALIAS keyway_c)
keyway_configure(keyway_c)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP c)
set_target_properties(keyway_c PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                      DEFINE_SYMBOL KEYWAY_C_EXPORTS EXPORT_NAME c INTERFACE_COMPILE_FEATURES ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(keyway_c PRIVATE ..)
target_link_libraries(keyway_c PRIVATE keyway::app)
if(WIN32)
  set_target_properties(keyway_c PROPERTIES PREFIX "")
elseif(NOT APPLE)
  target_link_options(keyway_c PRIVATE -Wl,--gc-sections
                      -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                      "$<$<BOOL:${KEYWAY_STATIC}>:-static-libstdc++;-static-libgcc>")
endif()
