add_library(weft_experiment STATIC
  cpu_info.cpp
  device_choice.cpp
  exact_integer.cpp
  experiment_file.cpp
  json_text.cpp
  parameter_path.cpp
  parameter_text.cpp
  registry.cpp
  resolve.cpp
  resolve_value.cpp
  run_job.cpp)
target_link_libraries(weft_experiment
  PUBLIC weft_settings weft_io nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt TBB::tbb)
