pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

add_library(import_test_support STATIC loading.c)
target_compile_definitions(import_test_support PUBLIC _XOPEN_SOURCE=700
  SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(import_test_support PUBLIC test_support graze::import)

foreach(name files sprites hitboxes tiled meanings outlines plain limits)
  graze_test(import_${name} SOURCES ${name}.c LIBRARIES import_test_support)
endforeach()
foreach(name solids properties worlds foreign)
  graze_test(import_${name} SOURCES ${name}.c LIBRARIES import_test_support)
endforeach()
graze_test(import_samples SOURCES samples.c LIBRARIES import_test_support PkgConfig::jansson)
set_tests_properties(import_samples PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
graze_test(import_shape_json SOURCES shape_json.c ${PROJECT_SOURCE_DIR}/import/shape_json/shape_json.c
  LIBRARIES PkgConfig::jansson)
target_include_directories(import_shape_json_objects PRIVATE ${PROJECT_SOURCE_DIR}/import)
graze_test(import_damage SOURCES damage.c ${PROJECT_SOURCE_DIR}/fuzz/harness/loaders.c
  LIBRARIES import_test_support)
target_include_directories(import_damage_objects PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
foreach(name sheets user_data encodings)
  graze_test(import_${name} SOURCES ${name}.c LIBRARIES import_test_support)
endforeach()

# A locale that writes 1,5 for one and a half. The test that needs it says so if it is missing.
find_program(LOCALEDEF localedef)
if(LOCALEDEF AND NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/de_DE/LC_NUMERIC)
  execute_process(COMMAND ${LOCALEDEF} -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE
    OUTPUT_QUIET ERROR_QUIET)
endif()
