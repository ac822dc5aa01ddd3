# graze2d, as its packages install it, against this build's scenario and `graze inspect`.
if(NOT GRAZE_SANITIZE)
  # setuptools builds the extension. This holds it to the project's warnings and linters.
  pkg_check_modules(python_headers REQUIRED IMPORTED_TARGET python3)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/python/src/*.c)
  add_library(python_binding OBJECT ${sources})
  target_link_libraries(python_binding PRIVATE bullet_pool PkgConfig::python_headers)
  target_compile_options(python_binding PRIVATE -O0)

  add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(python PROPERTIES LABELS outside)
endif()
