add_library(tile_sketch STATIC sketch.c)
target_link_libraries(tile_sketch PUBLIC test_support)

graze_test(move_options SOURCES options.c LIBRARIES tile_sketch)
graze_test(move_reference SOURCES reference.c LIBRARIES tile_sketch)
graze_test(move_slopes SOURCES slopes.c slope_model.c)
graze_test(move_properties SOURCES properties.c LIBRARIES tile_sketch)
graze_test(move_outlines SOURCES outlines.c)
graze_test(move_footing SOURCES footing.c LIBRARIES tile_sketch)
graze_test(move_walks SOURCES walks.c LIBRARIES tile_sketch)
graze_test(move_batch EVERY_KERNEL SOURCES batch.c LIBRARIES tile_sketch)
graze_test(tilemap SOURCES tilemap.c LIBRARIES tile_sketch)
graze_test(tilemap_shapes SOURCES shapes.c LIBRARIES tile_sketch)

if(NOT whole_project)
  return()
endif()

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
graze_test(move_cases SOURCES cases.c LIBRARIES tile_sketch PkgConfig::jansson)

graze_test(move_hills SOURCES hills.c LIBRARIES graze::import)

graze_test(platformer SOURCES platformer.c LIBRARIES graze::import platformer_game)
target_include_directories(platformer_objects PRIVATE ${PROJECT_SOURCE_DIR}/examples/platformer)
target_link_libraries(test_platformer PRIVATE platformer_game)

add_test(NAME move_query COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/query.sh $<TARGET_FILE:graze_cli>)
add_test(NAME platformer_opens_in_tiled
  COMMAND tmxrasterizer ${PROJECT_SOURCE_DIR}/examples/platformer/assets/level.tmx level.png)
set_tests_properties(platformer_opens_in_tiled PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
