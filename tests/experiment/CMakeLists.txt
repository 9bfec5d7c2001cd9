find_package(rapidcheck REQUIRED)

add_library(weft_toy_kind STATIC toy_kind.cpp)
target_link_libraries(weft_toy_kind PUBLIC weft_experiment)

weft_test(experiment_tests
  SOURCES crossing_counter_test.cpp device_choice_test.cpp exact_integer_test.cpp example_size_test.cpp
          experiment_file_test.cpp parameter_path_test.cpp resolve_test.cpp
  LIBRARIES weft_toy_kind rapidcheck)
