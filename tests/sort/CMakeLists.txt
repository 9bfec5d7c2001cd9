# What every back end must pass.
add_library(weft_sort_suite OBJECT backend_test.cpp)
target_link_libraries(weft_sort_suite PUBLIC weft_sort GTest::gtest)

weft_test(sort_tests
  SOURCES cpu_test.cpp input_test.cpp kind_test.cpp
  LIBRARIES weft_sort_suite weft_experiment)
