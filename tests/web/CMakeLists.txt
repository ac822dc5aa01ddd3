# The web page in headless Chromium, against this build's own games and `graze query`.
if(NOT GRAZE_SANITIZE)
  find_package(Python3 REQUIRED)
  add_custom_target(web_tests ALL)
  add_dependencies(web_tests web_page)
  add_test(NAME web COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_web.py)
  set_tests_properties(web PROPERTIES LABELS outside COST 2 ENVIRONMENT GRAZE_BUILD=${PROJECT_BINARY_DIR})
endif()
