find_package(PkgConfig REQUIRED)
pkg_check_modules(graze_formats REQUIRED IMPORTED_TARGET GLOBAL ${GRAZE_IMPORT_MODULES})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_library(graze_import ${sources})
target_include_directories(graze_import
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graze_import PUBLIC graze PRIVATE PkgConfig::graze_formats)
if(UNIX)
  target_link_libraries(graze_import PRIVATE m)
  target_compile_definitions(graze_import PRIVATE _XOPEN_SOURCE=700)
endif()
# A rotated object must load to the same corners on every CPU, so no fused multiply-add.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  target_compile_options(graze_import PRIVATE -ffp-contract=off)
endif()
graze_public_library(graze_import import)
