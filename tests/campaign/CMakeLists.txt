find_package(SQLiteCpp REQUIRED)
adjutant_test(campaign_test adjutant_db SQLiteCpp GTest::gtest_main)
