# The Windows programs that `keyway stress` is tried on.
set(stress ${PROJECT_SOURCE_DIR}/tests/stress/programs)
add_executable(contestant ${stress}/contestant.cpp ${stress}/walls.cpp ${stress}/keys.cpp
               ${plain_solutions})
add_executable(unruly unruly.cpp)
foreach(name contestant unruly)
  keyway_configure(${name})
  target_include_directories(${name} PRIVATE ../..)
  string(TOUPPER ${name} macro)
  target_compile_definitions(windows_tests PRIVATE KEYWAY_${macro}="$<TARGET_FILE:${name}>")
  add_dependencies(windows_tests ${name})
endforeach()
