pkg_check_modules(cli_test_libraries REQUIRED IMPORTED_TARGET jansson x11)

add_library(cli_test_support STATIC command.c fixtures.c)
target_link_libraries(cli_test_support PUBLIC
  test_support graze::import PkgConfig::cli_test_libraries ${CMAKE_DL_LIBS})
target_compile_definitions(cli_test_support PUBLIC _XOPEN_SOURCE=700
  GRAZE_COMMAND="$<TARGET_FILE:graze_cli>" C_COMPILER="${CMAKE_C_COMPILER}")
target_include_directories(cli_test_support PUBLIC ${PROJECT_SOURCE_DIR}/snes/include)
add_dependencies(cli_test_support graze_cli)

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(test ${tests})
  get_filename_component(name ${test} NAME_WE)
  string(REPLACE test_ cli_ name ${name})
  graze_test(${name} SOURCES ${test} LIBRARIES cli_test_support)
endforeach()

find_package(Python3 REQUIRED)
add_test(NAME cli_baked_fields
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/baked_fields.py $<TARGET_FILE:graze_cli>)
