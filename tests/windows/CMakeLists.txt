if(whole_project)
  add_executable(test_file_layer file_layer.c
    ${PROJECT_SOURCE_DIR}/cli/system_posix.c ${PROJECT_SOURCE_DIR}/cli/system_windows.c)
  target_include_directories(test_file_layer PRIVATE ${PROJECT_SOURCE_DIR}/cli)
  target_link_libraries(test_file_layer PRIVATE graze_import_private)
  add_test(NAME file_layer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:test_file_layer>)
endif()
