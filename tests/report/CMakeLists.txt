adjutant_test(report_test adjutant_core GTest::gtest_main)
