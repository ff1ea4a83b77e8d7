find_package(rapidcheck REQUIRED)
adjutant_test(core_test adjutant_core GTest::gtest_main rapidcheck)
