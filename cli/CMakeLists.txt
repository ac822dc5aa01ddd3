find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(graze_cli ${sources})
set_target_properties(graze_cli PROPERTIES OUTPUT_NAME graze)
target_compile_definitions(graze_cli PRIVATE _XOPEN_SOURCE=700)
target_include_directories(graze_cli PRIVATE .)
target_link_libraries(graze_cli PRIVATE
  graze::graze $<TARGET_NAME_IF_EXISTS:graze::import> PkgConfig::jansson m)
