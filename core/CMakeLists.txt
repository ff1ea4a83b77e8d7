find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(orcus REQUIRED IMPORTED_TARGET liborcus-0.17)
find_path(PCG_INCLUDE_DIR pcg_random.hpp REQUIRED)

add_library(adjutant_core STATIC)
adjutant_sources(adjutant_core ${CMAKE_CURRENT_SOURCE_DIR})
adjutant_warnings(adjutant_core)
adjutant_embed_resources(adjutant_core)
target_include_directories(adjutant_core SYSTEM PRIVATE ${PCG_INCLUDE_DIR})
target_compile_definitions(adjutant_core PUBLIC ADJUTANT_VERSION="${PROJECT_VERSION}")
target_link_libraries(adjutant_core PUBLIC fmt::fmt
                      PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus Threads::Threads
                              Iconv::Iconv PkgConfig::uchardet PkgConfig::orcus)
