adjutant_test(files_test adjutant_core GTest::gtest_main)
