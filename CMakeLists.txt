cmake_minimum_required(VERSION 3.25)
project(Adjutant VERSION 2.0.0 DESCRIPTION "A game master's assistant for miniature wargames" LANGUAGES C CXX)

option(ADJUTANT_WERROR "Treat warnings in the product's source as errors" OFF)
option(ADJUTANT_UNITY "Compile each folder as one translation unit" ON)
option(ADJUTANT_WINDOW "Build the window and the program, which need Qt" ON)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Layers.cmake)
include(cmake/Embed.cmake)
include(cmake/FirstBuild.cmake)

if(WIN32)
  # Those libraries are linked into the program, and libzip needs these after it.
  add_compile_definitions(MUPARSER_STATIC ZIP_STATIC)
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -lz -lbcrypt -lws2_32")
endif()

add_subdirectory(core)
add_subdirectory(db)
if(ADJUTANT_WINDOW)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts PrintSupport Svg Network)
  add_subdirectory(ui)
  add_subdirectory(app)
  include(cmake/Package.cmake)
endif()

add_subdirectory(scripts/trainer)
add_subdirectory(scripts/scorer)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
