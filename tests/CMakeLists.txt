find_package(GTest REQUIRED)

# One program and one CTest entry for each folder that has a CMakeLists.txt.
function(adjutant_test name)
  add_executable(${name})
  adjutant_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE GTest::gmock ${ARGN})
  adjutant_link_first(${name} adjutant_core)
  target_compile_definitions(${name} PRIVATE ADJUTANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # Optimizing test bodies costs more time than it saves.
    target_compile_options(${name} PRIVATE -O0)
  endif()
  if(MINGW)
    # GoogleTest's own patterns have no "|". scripts/windows/libraries builds it to use these.
    target_compile_definitions(${name} PRIVATE GTEST_HAS_POSIX_RE=1)
  endif()
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
