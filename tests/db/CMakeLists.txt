find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
adjutant_test(db_test adjutant_db SQLiteCpp SQLite::SQLite3 GTest::gtest_main)
