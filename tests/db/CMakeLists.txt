find_package(SQLite3 REQUIRED)
adjutant_test(db_test adjutant_db SQLite::SQLite3 GTest::gtest_main)
