weft_test(io_test SOURCES io_test.cpp LIBRARIES weft_io)
