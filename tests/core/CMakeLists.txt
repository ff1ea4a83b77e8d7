find_package(rapidcheck REQUIRED)
adjutant_test(core_test adjutant_db GTest::gtest_main rapidcheck PkgConfig::libzip)
adjutant_hasten(core_test -O0 ${ADJUTANT_COMMON_HEADERS} <gmock/gmock.h>)
