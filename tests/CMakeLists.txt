# The core's tests need only a C compiler and cmocka. Any test that needs more asks for this first.
set(whole_project OFF)
if(GRAZE_CLI AND GRAZE_EXAMPLES)
  set(whole_project ON)
  find_package(PkgConfig REQUIRED)
else()
  # As one translation unit, the core compiles in a third of the time.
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
set(narrower_kernels _baseline _portable)

# graze_test(NAME [EVERY_KERNEL] SOURCES file... [LIBRARIES library...])
# A cmocka program. With EVERY_KERNEL it also runs on the baseline and the portable kernels.
function(graze_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EVERY_KERNEL "" "SOURCES;LIBRARIES")
  add_library(${name}_objects OBJECT ${arg_SOURCES})
  target_link_libraries(${name}_objects PUBLIC test_support ${arg_LIBRARIES})
  set(suffixes "")
  if(arg_EVERY_KERNEL)
    set(suffixes ${narrower_kernels})
  endif()
  foreach(suffix "" ${suffixes})
    add_executable(test_${name}${suffix})
    target_link_libraries(test_${name}${suffix}
      PRIVATE ${name}_objects ${arg_LIBRARIES} test_support graze${suffix})
    set_target_properties(test_${name}${suffix} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name}${suffix} COMMAND test_${name}${suffix})
  endforeach()
endfunction()

# Each folder holds the tests of one part.
file(GLOB parts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM parts REPLACE /CMakeLists.txt "")
if(NOT whole_project)
  list(REMOVE_ITEM parts arena cli games import install project query snes web)
endif()
foreach(part ${parts})
  add_subdirectory(${part})
endforeach()
