# Each folder is a suite: the program FOLDER_tests, whose tests have the label FOLDER.
# A suite gets every library and the program unless it is listed here. The less that it needs, the
# sooner `./dev test FOLDER` answers.
set(core_suites allocation core route)
set(core_and_formats_suites mechanics movement repair)
set(library_suites check formats judge render)

if(NOT TARGET GTest::gtest)
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)
if(CMAKE_CROSSCOMPILING)
  # The libraries are those of the archive. Optimising the tests too would take minutes.
  add_compile_options(-O0)
endif()

if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12's optimiser reports faults in std::function and std::string that cannot happen.
  add_compile_options(-Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow
                      -Wno-stringop-overread)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(keyway_test_support STATIC ${support_sources})
keyway_configure(keyway_test_support)
target_include_directories(keyway_test_support PUBLIC .)
target_link_libraries(keyway_test_support PUBLIC keyway::core)
target_compile_definitions(keyway_test_support PUBLIC KEYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(KEYWAY_QUICK_BUILD)
  # Only other people's headers, so that no edit to Keyway makes them stale.
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(keyway_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  keyway_configure(keyway_test_headers)
  target_link_libraries(keyway_test_headers PRIVATE GTest::gtest)
  target_precompile_headers(keyway_test_headers PRIVATE <gtest/gtest.h> <algorithm> <chrono>
                            <filesystem> <functional> <random> <span> <variant>)
endif()

function(keyway_add_suite folder)
  set(suite ${folder}_tests)
  keyway_add_program(${suite} tests/${folder})
  target_link_libraries(${suite} PRIVATE keyway_test_support GTest::gtest_main)
  if(folder IN_LIST core_and_formats_suites)
    target_link_libraries(${suite} PRIVATE keyway::formats keyway::header_dependencies)
  elseif(folder STREQUAL c_api)
    target_link_libraries(${suite} PRIVATE keyway::c)
    # Windows looks for a DLL beside the program.
    set_target_properties(${suite} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  elseif(NOT folder IN_LIST core_suites)
    target_link_libraries(${suite} PRIVATE keyway::stress)
    if(NOT folder IN_LIST library_suites)
      target_compile_definitions(${suite} PRIVATE KEYWAY_PROGRAM="$<TARGET_FILE:keyway>")
      add_dependencies(${suite} keyway)
    endif()
  endif()
  if(KEYWAY_QUICK_BUILD)
    target_precompile_headers(${suite} REUSE_FROM keyway_test_headers)
  endif()
  if(CMAKE_CROSSCOMPILING)
    # An emulator is slow to start, so the suite runs as one test.
    add_test(NAME ${suite} COMMAND ${suite})
    set_tests_properties(${suite} PROPERTIES LABELS ${folder})
  else()
    gtest_discover_tests(${suite} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${folder})
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
if(WIN32)
  # These need `aligned_alloc` or a POSIX shell. scripts/windows.sh points `cli` at keyway.exe.
  list(REMOVE_ITEM folders support allocation cli stress)
else()
  list(REMOVE_ITEM folders support windows)
endif()
foreach(folder IN LISTS folders)
  keyway_add_suite(${folder})
endforeach()

# The programs that `keyway stress` is tried on take these too.
file(GLOB plain_solutions CONFIGURE_DEPENDS judge/plain/*.cpp)
target_sources(judge_tests PRIVATE ${plain_solutions})

# The general engine must pass the other engines' comparisons with brute force too.
foreach(suite route check)
  add_test(NAME GeneralEngine.${suite} COMMAND ${suite}_tests --gtest_filter=*BruteForce*)
  set_tests_properties(GeneralEngine.${suite} PROPERTIES LABELS ${suite}
                       ENVIRONMENT "KEYWAY_TEST_ENGINE=general;KEYWAY_TEST_DIVISOR=10")
endforeach()

add_subdirectory(release)
if(WIN32)
  add_subdirectory(windows/programs)
else()
  add_subdirectory(stress/programs)
endif()
