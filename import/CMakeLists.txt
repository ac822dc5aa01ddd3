find_package(PkgConfig REQUIRED)
pkg_check_modules(graze_formats REQUIRED IMPORTED_TARGET GLOBAL ${GRAZE_IMPORT_MODULES})
find_package(Iconv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_library(graze_import ${sources})
target_include_directories(graze_import
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graze_import PUBLIC graze PRIVATE PkgConfig::graze_formats)
# By its name, where it is not part of the C library, so that nothing installed holds its path.
if(NOT Iconv_IS_BUILT_IN)
  cmake_path(GET Iconv_LIBRARY PARENT_PATH iconv_folder)
  target_include_directories(graze_import PRIVATE ${Iconv_INCLUDE_DIRS})
  target_link_directories(graze_import PUBLIC $<BUILD_INTERFACE:${iconv_folder}>)
  target_link_libraries(graze_import PRIVATE iconv)
endif()
if(UNIX)
  target_link_libraries(graze_import PRIVATE m)
  target_compile_definitions(graze_import PRIVATE _XOPEN_SOURCE=700)
endif()
# A rotated object must load to the same corners on every CPU, so no fused multiply-add.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  target_compile_options(graze_import PRIVATE -ffp-contract=off)
endif()
graze_public_library(graze_import import)

# The importer with its private headers, for the command. A shared library exports none of their
# functions, so there the command takes the library's objects.
add_library(graze_import_private INTERFACE)
target_include_directories(graze_import_private INTERFACE . include)
target_link_libraries(graze_import_private INTERFACE PkgConfig::graze_formats)
if(BUILD_SHARED_LIBS)
  target_sources(graze_import_private INTERFACE $<TARGET_OBJECTS:graze_import>)
  target_link_libraries(graze_import_private INTERFACE graze Iconv::Iconv)
else()
  target_link_libraries(graze_import_private INTERFACE graze_import)
endif()
