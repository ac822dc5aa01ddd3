# The core's tests need only a C compiler and cmocka. Any test that needs more asks for this first.
set(whole_project OFF)
if(GRAZE_CLI AND GRAZE_EXAMPLES)
  set(whole_project ON)
  find_package(PkgConfig REQUIRED)
endif()

# As one translation unit, the core compiles much sooner. The whole project's optimised build keeps
# its files apart, as a user's does.
if(GRAZE_SANITIZE OR NOT whole_project)
  set_target_properties(graze PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC ${CMOCKA_LIBRARY} m)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each is the suffix of a build of the core, and of the tests that run on it.
# The sanitizers take minutes over each, so they get the one whose arithmetic is plain C.
set(other_kernels "")
if(whole_project AND GRAZE_SANITIZE)
  set(other_kernels _portable)
elseif(whole_project)
  set(other_kernels _baseline _portable _wide)
endif()

# The usual build, kept to AVX2 as it runs. That saves compiling the core once more.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT BUILD_SHARED_LIBS)
  add_library(keep_to_avx2 OBJECT simd/keep_to_avx2.c)
  target_include_directories(keep_to_avx2 PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(keep_to_avx2 PUBLIC graze)
endif()

# The same for the baseline, unless the benchmark has compiled that by itself.
if(NOT TARGET graze_baseline)
  add_library(graze_baseline STATIC EXCLUDE_FROM_ALL
    simd/keep_to_baseline.c "$<FILTER:$<TARGET_OBJECTS:graze>,EXCLUDE,/simd/cpu.c>")
  target_include_directories(graze_baseline
    PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()

# graze_test(NAME [EVERY_KERNEL] [WIDE_KERNEL] SOURCES file... [LIBRARIES library...])
# A cmocka program. With EVERY_KERNEL it also runs on the baseline, the portable and the 16-lane
# kernels. WIDE_KERNEL is for code that uses AVX-512, and adds a run on AVX2. That is skipped on a CPU
# where the first run was on AVX2 already.
function(graze_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EVERY_KERNEL;WIDE_KERNEL" "" "SOURCES;LIBRARIES")
  add_library(${name}_objects OBJECT ${arg_SOURCES})
  target_link_libraries(${name}_objects PUBLIC test_support ${arg_LIBRARIES})
  set(suffixes "")
  if(arg_EVERY_KERNEL)
    set(suffixes ${other_kernels})
  endif()
  if(arg_WIDE_KERNEL AND TARGET keep_to_avx2)
    list(APPEND suffixes _avx2)
  endif()
  foreach(suffix "" ${suffixes})
    set(core graze${suffix})
    if(suffix STREQUAL _avx2)
      set(core keep_to_avx2)
    endif()
    add_executable(test_${name}${suffix})
    target_link_libraries(test_${name}${suffix}
      PRIVATE ${name}_objects ${arg_LIBRARIES} test_support ${core})
    set_target_properties(test_${name}${suffix} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name}${suffix} COMMAND test_${name}${suffix})
    set_tests_properties(${name}${suffix} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# graze_race_test(NAME FOLDERS file...)
# A cmocka program under ThreadSanitizer, which must see the core as well and cannot share a program
# with the other sanitizers. FOLDERS matches the folders of src/ that it needs.
function(graze_race_test name folders)
  if(NOT whole_project OR GRAZE_SANITIZE OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  get_target_property(core_sources graze SOURCES)
  list(FILTER core_sources INCLUDE REGEX "/src/(${folders})/")
  add_library(${name}_core OBJECT ${core_sources})
  set_target_properties(${name}_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name}_core PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${name}_core PUBLIC -fsanitize=thread -O1 -g1)
  add_executable(test_${name} ${ARGN})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_options(test_${name} PRIVATE -fsanitize=thread)
  target_link_libraries(test_${name} PRIVATE ${name}_core test_support Threads::Threads)
  set_target_properties(test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS outside)
endfunction()

# Each folder holds the tests of one part.
file(GLOB parts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM parts REPLACE /CMakeLists.txt "")
if(NOT whole_project)
  list(REMOVE_ITEM parts arena bindings cli games import install js lua project python query snes web)
endif()
foreach(part ${parts})
  add_subdirectory(${part})
endforeach()
