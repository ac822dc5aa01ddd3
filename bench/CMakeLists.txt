enable_language(CXX)
find_package(box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

# The peers get every instruction of this CPU. Graze is linked as its default build leaves it.
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(bench_objects OBJECT ${sources})
target_compile_options(bench_objects PRIVATE -O3 -march=native -ffp-contract=fast)
target_include_directories(bench_objects PRIVATE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests/support)
target_link_libraries(bench_objects PUBLIC box2d::box2d ${CHIPMUNK_LIBRARY} m)

foreach(suffix "" _avx2 _baseline _portable)
  add_executable(bench${suffix})
  target_link_libraries(bench${suffix} PRIVATE bench_objects graze${suffix})
  set_target_properties(bench${suffix} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
