# See docs/architecture.md. It is only built when asked for.
add_executable(train EXCLUDE_FROM_ALL)
adjutant_sources(train ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(train PRIVATE adjutant_core)
if(NOT MSVC)
  target_compile_options(train PRIVATE -ffast-math -march=native)
endif()
