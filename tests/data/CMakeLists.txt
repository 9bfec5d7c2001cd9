# Debian's own comes first, since that is the one with python3-numpy.
find_program(WEFT_PYTHON python3 HINTS /usr/bin REQUIRED)

weft_test(data_tests SOURCES csv_read_test.cpp table_files_test.cpp LIBRARIES weft_data)
target_compile_definitions(data_tests PRIVATE WEFT_PYTHON="${WEFT_PYTHON}")
