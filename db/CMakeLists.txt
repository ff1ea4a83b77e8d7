find_package(Threads REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

add_library(adjutant_db STATIC)
adjutant_sources(adjutant_db ${CMAKE_CURRENT_SOURCE_DIR})
adjutant_warnings(adjutant_db)
target_link_libraries(adjutant_db PUBLIC adjutant_core PRIVATE SQLiteCpp SQLite::SQLite3)
adjutant_hasten(adjutant_db -O1)
