# `cmake --install build`, and a Debian package from `cpack --config build/CPackConfig.cmake`.
include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/adjutant)

install(TARGETS adjutant)
install(FILES README.md DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})
install(DIRECTORY resources/scenarios/ DESTINATION ${docs}/examples)

if(UNIX AND NOT APPLE)
  install(FILES resources/linux/adjutant.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES resources/linux/adjutant.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES resources/linux/adjutant.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
  install(FILES resources/icons/adjutant.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

  if(EXISTS /etc/debian_version)
    # The libraries that are compiled into the program. The rest are packages of their own.
    find_package(Boost REQUIRED)
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${PROJECT_SOURCE_DIR}/scripts/licences ${PROJECT_BINARY_DIR}/licences
                  libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libcli11-dev libpcg-cpp-dev libsqlitecpp-dev
                  libtomlplusplus-dev nlohmann-json3-dev libfmt-dev)")
    install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION ${docs})
    install(FILES ${PROJECT_BINARY_DIR}/licences/README.txt DESTINATION ${docs} RENAME copyright)
  endif()

  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME adjutant)
  set(CPACK_PACKAGE_CONTACT "The Adjutant project")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Keeps the books for five rule sets after Wally Simon, and prints their data sheets.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Without a font, sheets would print blank. STRICT tables came in SQLite 3.37.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-noto-core, fonts-ebgaramond, qt6-qpa-plugins, qt6-wayland, libsqlite3-0 (>= 3.37)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "shared-mime-info, desktop-file-utils")
  include(CPack)
endif()
