find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

weft_test(ui_tests SOURCES frame_cache_test.cpp project_model_test.cpp view_geometry_test.cpp LIBRARIES weft_ui)
weft_test(ui_export_tests SOURCES headless_export_test.cpp picture_test.cpp LIBRARIES weft_ui)
target_compile_definitions(ui_export_tests PRIVATE WEFT_GUI_PROGRAM="$<TARGET_FILE:weft-gui>")
add_dependencies(ui_export_tests weft weft-gui)

# One program holds all the Qt Test suites that drive the real window and worker.
set(suites check day diagnose endurance explore export files form help host lost_device playback project runs study view worker)
list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE sources)
add_executable(ui_window_tests workbench.cpp ../app/one_node_cluster.cpp ${sources})
set_target_properties(ui_window_tests PROPERTIES AUTOMOC ON)
target_link_libraries(ui_window_tests PRIVATE weft_ssh_server weft_ui Qt6::Test)
add_dependencies(ui_window_tests weft weft-gui weft-toy)
if(TARGET weft-stray)
  add_dependencies(ui_window_tests weft-stray)
endif()

# Side by side, two xvfb-run may pick the same display, so each suite searches from a number of its own.
set(display 200)
foreach(suite IN LISTS suites)
  math(EXPR display "${display} + 20")
  add_test(NAME Window.${suite}
    COMMAND xvfb-run -n ${display} -a -s "-screen 0 1600x1000x24" $<TARGET_FILE:ui_window_tests> ${suite})
  set_tests_properties(Window.${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT QT_QPA_PLATFORM=xcb)
endforeach()
# It sets its own limit, from the time that it is asked to go on for.
set_tests_properties(Window.endurance PROPERTIES TIMEOUT 0)
set_tests_properties(Window.host Window.lost_device PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +: ")

add_subdirectory(plots)
