adjutant_test(rules_test adjutant_db GTest::gtest_main)
