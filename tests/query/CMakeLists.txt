pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

graze_test(query SOURCES test_query.c LIBRARIES PkgConfig::jansson graze::import)
target_compile_definitions(query_objects PRIVATE _XOPEN_SOURCE=700 GRAZE="$<TARGET_FILE:graze_cli>")
add_dependencies(test_query graze_cli)
