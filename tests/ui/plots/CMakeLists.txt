weft_test(figure_tests SOURCES arithmetic_test.cpp figure_test.cpp LIBRARIES weft_figure)
weft_test(plot_tests SOURCES board_test.cpp export_test.cpp LIBRARIES weft_ui Qt6::Test)
