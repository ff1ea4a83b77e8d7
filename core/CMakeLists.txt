find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(libmagic REQUIRED IMPORTED_TARGET GLOBAL libmagic)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET GLOBAL muparser)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(PCG_INCLUDE_DIR pcg_random.hpp REQUIRED)

# Only what a simulation runs is optimized hard.
set(simulated model engine book rules odds opponent)
list(TRANSFORM simulated PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
file(GLOB others CONFIGURE_DEPENDS LIST_DIRECTORIES true ${CMAKE_CURRENT_SOURCE_DIR}/*)
list(REMOVE_ITEM others ${simulated} ${CMAKE_CURRENT_LIST_FILE})

add_library(adjutant_simulation OBJECT)
adjutant_sources(adjutant_simulation ${simulated})
adjutant_hasten(adjutant_simulation -O3 ${ADJUTANT_COMMON_HEADERS})

add_library(adjutant_core STATIC $<TARGET_OBJECTS:adjutant_simulation>)
adjutant_sources(adjutant_core ${others})
adjutant_embed_resources(adjutant_core)
adjutant_hasten(adjutant_core -O1 ${ADJUTANT_COMMON_HEADERS})

foreach(target adjutant_simulation adjutant_core)
  adjutant_warnings(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${PCG_INCLUDE_DIR} ${CSV_INCLUDE_DIR})
  target_compile_definitions(${target} PUBLIC ADJUTANT_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${target} PUBLIC fmt::fmt
                        PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus Threads::Threads
                                ICU::i18n ICU::uc ICU::data PkgConfig::libmagic PkgConfig::libzip PkgConfig::muparser
                                pugixml::pugixml ${CSV_LIBRARY})
endforeach()
