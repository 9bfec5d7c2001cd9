find_package(hwy REQUIRED)

add_library(weft_sort STATIC
  checked_sort.cpp
  comparison.cpp
  comparison_tables.cpp
  cpu_backend.cpp
  cpu_sorts.cpp
  key_source.cpp
  key_text.cpp
  key_writer.cpp
  merge_runs.cpp
  parallel.cpp
  parameters.cpp
  sort_kind.cpp
  text_keys.cpp
  views.cpp)
target_link_libraries(weft_sort
  PUBLIC weft_settings weft_data nlohmann_json::nlohmann_json
  PRIVATE weft_experiment weft_io fmt::fmt hwy::hwy hwy::hwy_contrib TBB::tbb)
