# cmake --install, and a .deb from cpack. Nothing installed holds an absolute path.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/graze)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_includedir)

# Lets a program or library in `folder` find the shared libraries, wherever the tree is moved to.
function(graze_relative_rpath target folder)
  if(BUILD_SHARED_LIBS)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${folder} OUTPUT_VARIABLE way)
    set_target_properties(${target} PROPERTIES
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${way}")
  endif()
endfunction()

function(graze_install_library target pc_name headers pc_description pc_requires pc_libs)
  install(TARGETS ${target} EXPORT ${pc_name}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${pc_name}-targets NAMESPACE graze:: DESTINATION ${package_folder})
  install(DIRECTORY ${headers}/graze TYPE INCLUDE)
  configure_file(cmake/graze.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${pkgconfig_folder})
endfunction()

graze_install_library(graze graze include "${PROJECT_DESCRIPTION}" "" -lgraze)

set(import_needs "")
if(TARGET graze_import)
  # A static library leaves its own dependencies for the program to link.
  set(libraries -lgraze_import)
  if(NOT BUILD_SHARED_LIBS)
    list(JOIN GRAZE_IMPORT_MODULES " " import_needs)
    string(APPEND libraries " -lm")
    find_package(Iconv REQUIRED)
    if(NOT Iconv_IS_BUILT_IN)
      string(APPEND libraries " -liconv")
    endif()
  endif()
  graze_install_library(graze_import graze-import import/include
    "Sprites and levels for Graze, from the files of other tools" "graze ${import_needs}" ${libraries})
  graze_relative_rpath(graze_import ${CMAKE_INSTALL_FULL_LIBDIR})
endif()

if(TARGET graze_cli)
  install(TARGETS graze_cli)
  install(FILES cli/graze.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  graze_relative_rpath(graze_cli ${CMAKE_INSTALL_FULL_BINDIR})
endif()

configure_file(cmake/graze-config.cmake.in graze-config.cmake @ONLY)
write_basic_package_version_file(graze-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/graze-config.cmake ${PROJECT_BINARY_DIR}/graze-config-version.cmake
  DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Graze contributors")
  set(CPACK_PACKAGE_DESCRIPTION "The C libraries, their headers and the graze command.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(import_needs)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "pkg-config, libpng-dev, zlib1g-dev, libzstd-dev, libexpat1-dev, libjansson-dev")
  endif()
  include(CPack)
endif()
