# Each way to take Graze into a project, tried from a folder outside the checkout.
if(NOT GRAZE_SANITIZE)
  foreach(way fetch_content subdirectory static shared deb dropin headers)
    add_test(NAME install_${way}
      COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/ways.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(install_${way} PROPERTIES LABELS outside)
  endforeach()
  set_tests_properties(install_static install_deb PROPERTIES RESOURCE_LOCK install_manifest)
  set_tests_properties(install_fetch_content install_subdirectory install_shared PROPERTIES COST 1)
endif()
