find_package(PkgConfig REQUIRED)
pkg_check_modules(graze_formats REQUIRED IMPORTED_TARGET GLOBAL libpng zlib libzstd expat jansson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_library(graze_import ${sources})
add_library(graze::import ALIAS graze_import)
target_include_directories(graze_import
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graze_import PUBLIC graze PRIVATE PkgConfig::graze_formats)
if(UNIX)
  target_link_libraries(graze_import PRIVATE m)
  target_compile_definitions(graze_import PRIVATE _XOPEN_SOURCE=700)
endif()
set_target_properties(graze_import PROPERTIES
  C_VISIBILITY_PRESET hidden DEFINE_SYMBOL GRZ_BUILDING_SHARED EXPORT_NAME import)
