# What `cmake --install` lays out, in three components: cli, gui and dev. Nothing installed holds the prefix, so the
# tree may be moved.
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft)
set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
string(REGEX MATCH "Permission.*[^\n]" licence "${licence}")
string(REPLACE "\n\n" "\n.\n" licence "${licence}")
string(REPLACE "\n" "\n " licence "${licence}")
configure_file(${packaging}/copyright.in ${generated}/copyright @ONLY)
configure_file(${packaging}/weft.1.in ${generated}/weft.1 @ONLY)

# The examples are written by the program, from those that it has built in.
add_custom_command(OUTPUT ${generated}/examples.txt
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${generated}/examples
  COMMAND weft examples --write ${generated}/examples > ${generated}/examples.txt
  DEPENDS weft
  COMMENT "Writing the examples")
add_custom_target(weft_examples ALL DEPENDS ${generated}/examples.txt)

install(TARGETS weft COMPONENT cli)
install(TARGETS weft_api EXPORT Weft
  RUNTIME COMPONENT cli
  LIBRARY COMPONENT cli NAMELINK_COMPONENT dev
  ARCHIVE COMPONENT dev
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES README.md LICENSE ${generated}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli)
install(DIRECTORY docs examples ${generated}/examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli
  PATTERN build EXCLUDE)
install(FILES ${generated}/examples.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples RENAME index.txt COMPONENT cli)
install(FILES ${generated}/weft.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT cli)
install(FILES ${packaging}/weft.bash DESTINATION ${completions} RENAME weft COMPONENT cli)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Weft)
write_basic_package_version_file(${generated}/WeftConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT Weft NAMESPACE Weft:: FILE WeftConfig.cmake DESTINATION ${package_folder} COMPONENT dev)
install(FILES ${generated}/WeftConfigVersion.cmake DESTINATION ${package_folder} COMPONENT dev)
install(DIRECTORY api/include/ TYPE INCLUDE COMPONENT dev)
install(FILES ${generated}/copyright DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libweft-dev COMPONENT dev)

if(WEFT_GUI)
  install(TARGETS weft-gui COMPONENT gui)
  install(FILES ${packaging}/weft.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT gui)
  install(FILES ${packaging}/weft.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT gui)
  install(FILES resources/icons/weft.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT gui)
  install(FILES ${generated}/weft.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME weft-gui.1 COMPONENT gui)
  install(FILES ${packaging}/weft.bash DESTINATION ${completions} RENAME weft-gui COMPONENT gui)
  install(FILES ${generated}/copyright DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft-gui COMPONENT gui)
endif()
