# The programs that `keyway stress` is tried on. They share no code with Keyway, and are run many
# thousands of times, so they are built plain and optimised whatever the preset.
function(keyway_add_contestant name)
  add_executable(${name} ${ARGN})
  keyway_configure(${name})
  target_compile_options(${name} PRIVATE -O2 -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all
                      "$<$<PLATFORM_ID:Linux>:-static-libstdc++;-static-libgcc>")
  string(TOUPPER ${name} macro)
  target_compile_definitions(stress_tests PRIVATE KEYWAY_${macro}="$<TARGET_FILE:${name}>")
  add_dependencies(stress_tests ${name})
endfunction()

keyway_add_contestant(contestant contestant.cpp walls.cpp keys.cpp ${plain_solutions})
target_include_directories(contestant PRIVATE ../..)
keyway_add_contestant(unruly unruly.cpp)
target_link_libraries(unruly PRIVATE Threads::Threads)
