find_package(rapidcheck REQUIRED)
adjutant_test(core_test adjutant_db GTest::gtest_main rapidcheck PkgConfig::libzip)
