# Stored battles that pin every rule set and both levels of the computer. scripts/playthroughs remakes them.
if(ADJUTANT_WINDOW AND UNIX)
  add_test(NAME playthroughs COMMAND ${PROJECT_SOURCE_DIR}/scripts/playthroughs --check)
  set_tests_properties(playthroughs PROPERTIES ENVIRONMENT ADJUTANT=$<TARGET_FILE:adjutant> TIMEOUT 900)
endif()
