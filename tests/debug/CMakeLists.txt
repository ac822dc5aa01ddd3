# These reach into the core's private structs, to break them.
if(GRAZE_DEBUG)
  graze_test(validators SOURCES validators.c)
  target_include_directories(validators_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(validators_objects PRIVATE GRZ_DEBUG _XOPEN_SOURCE=700)
endif()
