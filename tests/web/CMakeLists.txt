# The web site in headless Chromium, against this build's own games and `graze query`.
if(NOT GRAZE_SANITIZE)
  add_custom_target(web_tests ALL)
  add_dependencies(web_tests web_page)
  add_test(NAME web COMMAND ${GRAZE_WEB_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(web PROPERTIES LABELS outside COST 2 ENVIRONMENT GRAZE_BUILD=${PROJECT_BINARY_DIR})
endif()
