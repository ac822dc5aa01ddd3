pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

graze_test(move_cases SOURCES cases.c sketch.c LIBRARIES PkgConfig::jansson)
