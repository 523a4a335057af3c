find_package(benchmark REQUIRED)
find_library(KEYWAY_LIBRARY_tcod tcod REQUIRED)

add_executable(library_benchmarks errands.cpp kernels.cpp queries.cpp movement.cpp mechanics.cpp
               maps.cpp)
keyway_configure(library_benchmarks)
target_link_libraries(library_benchmarks PRIVATE keyway::formats benchmark::benchmark_main
                      ${KEYWAY_LIBRARY_tcod})

add_executable(matrix_native matrix/native.cpp)
keyway_configure(matrix_native)
target_link_libraries(matrix_native PRIVATE keyway::formats keyway::c)

add_executable(matrix_plain matrix/plain.cpp)
keyway_configure(matrix_plain)
target_link_options(matrix_plain PRIVATE -static)
