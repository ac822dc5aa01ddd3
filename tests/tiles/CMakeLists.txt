pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

graze_test(move_cases SOURCES cases.c sketch.c LIBRARIES PkgConfig::jansson)
graze_test(move_options SOURCES options.c sketch.c)
graze_test(move_reference SOURCES reference.c sketch.c)
graze_test(move_properties SOURCES properties.c sketch.c)
graze_test(move_batch EVERY_KERNEL SOURCES batch.c sketch.c)
graze_test(tilemap SOURCES tilemap.c sketch.c)
graze_test(tilemap_shapes SOURCES shapes.c sketch.c)
