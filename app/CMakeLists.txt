find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(adjutant)
adjutant_sources(adjutant ${CMAKE_CURRENT_SOURCE_DIR})
adjutant_warnings(adjutant)
target_link_libraries(adjutant PRIVATE adjutant_db adjutant_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
adjutant_hasten(adjutant -O0)
