find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC PkgConfig::cmocka m)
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
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
