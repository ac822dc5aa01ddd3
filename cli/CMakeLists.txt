find_package(PkgConfig REQUIRED)
pkg_check_modules(cli_libraries REQUIRED IMPORTED_TARGET jansson sdl2)

# The examples' font and painting code, which the command needs even where they are not built.
set(shell ${PROJECT_SOURCE_DIR}/examples/shell)
add_library(cli_paint STATIC ${shell}/font.c ${shell}/paint.c)
target_include_directories(cli_paint PUBLIC ${shell})
target_link_libraries(cli_paint PUBLIC graze::graze)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(graze_cli ${sources})
set_target_properties(graze_cli PROPERTIES OUTPUT_NAME graze)
target_compile_definitions(graze_cli PRIVATE _XOPEN_SOURCE=700 SDL_DISABLE_IMMINTRIN_H)
target_include_directories(graze_cli PRIVATE . ${PROJECT_SOURCE_DIR}/import/shape_json)
target_link_libraries(graze_cli PRIVATE cli_paint graze_import_private PkgConfig::cli_libraries m)
