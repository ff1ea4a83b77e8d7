# The libraries that are only so many files to compile. ICU's own build would have to be made twice, and whole.
cmake_minimum_required(VERSION 3.25)
project(Plain C CXX ASM)
set(from /windows/sources)
set(CMAKE_CXX_STANDARD 17)

add_library(csv ${from}/libcsv/libcsv.c)
add_library(sqlite3 /windows/builds/sqlite3/sqlite3.c)
add_library(qrcodegencpp ${from}/qr-code-generator/cpp/qrcodegen.cpp)

file(GLOB common ${from}/icu/source/common/*.cpp)
file(GLOB i18n ${from}/icu/source/i18n/*.cpp)
file(GLOB data /windows/builds/icu-data/data*.S)
add_library(icuuc ${common})
add_library(icuin ${i18n})
add_library(icudt ${data})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)
set(settings U_STATIC_IMPLEMENTATION UCONFIG_NO_FORMATTING UCONFIG_NO_COLLATION UCONFIG_NO_REGULAR_EXPRESSIONS
    UCONFIG_NO_BREAK_ITERATION UCONFIG_NO_IDNA UCONFIG_NO_SERVICE)
foreach(target icuuc icuin)
  target_include_directories(${target} PRIVATE ${from}/icu/source/common ${from}/icu/source/i18n)
  target_compile_definitions(${target} PRIVATE ${settings})
endforeach()

# Whatever includes ICU must see the same settings.
list(TRANSFORM settings REPLACE "(.+)" "#define \\1 1\n")
file(READ ${from}/icu/source/common/unicode/uconfig.h usual)
file(WRITE ${PROJECT_BINARY_DIR}/uconfig.h ${settings} "${usual}")
file(WRITE ${PROJECT_BINARY_DIR}/qrcodegencpp.pc
     "Name: qrcodegencpp\nDescription: QR codes\nVersion: 1\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -lqrcodegencpp\n"
     "Cflags: -I${CMAKE_INSTALL_PREFIX}/include/qrcodegen\n")

install(TARGETS csv sqlite3 qrcodegencpp icuuc icuin icudt)
install(DIRECTORY ${from}/icu/source/common/unicode ${from}/icu/source/i18n/unicode TYPE INCLUDE PATTERN uconfig.h EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/uconfig.h DESTINATION include/unicode)
install(FILES ${from}/libcsv/csv.h /windows/builds/sqlite3/sqlite3.h TYPE INCLUDE)
install(FILES ${from}/qr-code-generator/cpp/qrcodegen.hpp DESTINATION include/qrcodegen)
install(FILES ${PROJECT_BINARY_DIR}/qrcodegencpp.pc DESTINATION lib/pkgconfig)
