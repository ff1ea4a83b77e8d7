find_package(Boost 1.74 CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)

add_library(adjutant_ui STATIC)
adjutant_sources(adjutant_ui ${CMAKE_CURRENT_SOURCE_DIR})
adjutant_warnings(adjutant_ui)
target_compile_definitions(adjutant_ui PUBLIC QT_NO_KEYWORDS)
target_link_libraries(adjutant_ui PUBLIC adjutant_core Qt6::Widgets Qt6::Charts Qt6::PrintSupport Qt6::Svg Qt6::Network
                      PRIVATE Boost::headers nlohmann_json::nlohmann_json PkgConfig::qrcodegen)

# The manual, the icon and the ornaments.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(adjutant_ui adjutant_pages PREFIX / BASE ${PROJECT_SOURCE_DIR}
                 FILES ${pages} ${PROJECT_SOURCE_DIR}/resources/icons/adjutant.svg
                       ${PROJECT_SOURCE_DIR}/resources/icons/ornaments.svg)
adjutant_hasten(adjutant_ui -O1 ${ADJUTANT_COMMON_HEADERS} <QApplication> <QDialog> <QLabel> <QPainter> <QPushButton>)
