# The npm package, installed outside the checkout, in Node and in headless Chromium.
if(NOT GRAZE_SANITIZE)
  # Only so that the linter and the warnings see it.
  add_library(js_glue OBJECT ${PROJECT_SOURCE_DIR}/bindings/js/glue.c)
  target_link_libraries(js_glue PRIVATE graze)

  add_test(NAME js COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/run.sh)
  set(environment
    GRAZE_SOURCE=${PROJECT_SOURCE_DIR} GRAZE_PACKAGES=${CMAKE_CURRENT_BINARY_DIR}/packages
    GRAZE_SCENARIO=$<TARGET_FILE:bindings_scenario> GRAZE_CLI=$<TARGET_FILE:graze_cli>)
  set_tests_properties(js PROPERTIES LABELS outside ENVIRONMENT "${environment}")
endif()
