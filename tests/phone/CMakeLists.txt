# The real program on loopback, with Chromium as the phones. scripts/test installs what this needs.
if(ADJUTANT_WINDOW)
  file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME phone_${name} COMMAND node ${script})
    set_tests_properties(phone_${name} PROPERTIES ENVIRONMENT ADJUTANT=$<TARGET_FILE:adjutant> TIMEOUT 900)
  endforeach()
endif()
