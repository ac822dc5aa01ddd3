# Checks of the project as a whole: its released API, its layers and its manual.
if(NOT GRAZE_SANITIZE)
  find_package(Python3 REQUIRED)
  foreach(part Api Layers Manual)
    string(TOLOWER ${part} name)
    add_test(NAME project_${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_project.py ${part})
    set_tests_properties(project_${name} PROPERTIES LABELS outside
      ENVIRONMENT "GRAZE_LIBRARIES=$<TARGET_FILE:graze_import>:$<TARGET_FILE:graze>;GRAZE_BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
endif()
