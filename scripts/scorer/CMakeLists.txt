# See docs/performance.md. It is only built when asked for.
add_executable(score EXCLUDE_FROM_ALL)
adjutant_sources(score ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(score PRIVATE adjutant_core)
