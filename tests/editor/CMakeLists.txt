if(ADJUTANT_WINDOW)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  adjutant_test(editor_test adjutant_ui adjutant_db Qt6::Test)
endif()
