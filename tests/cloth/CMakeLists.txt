find_package(hwy REQUIRED)

# What every back end must pass.
add_library(weft_cloth_suite OBJECT
  air_test.cpp
  colliders_test.cpp
  contact_laws_test.cpp
  contact_trial.cpp
  contact_warnings_test.cpp
  dynamics_test.cpp
  mesh_contact_test.cpp
  patches_test.cpp
  pile_test.cpp
  sewing_test.cpp
  statics_test.cpp
  thrown_sheets_test.cpp)
target_link_libraries(weft_cloth_suite PUBLIC weft_cloth weft_experiment weft_io fmt::fmt GTest::gmock)

weft_test(cloth_tests
  SOURCES cpu_test.cpp forces_test.cpp kind_test.cpp prepare_test.cpp proximity_test.cpp search_test.cpp
    step_clock_test.cpp
  LIBRARIES weft_cloth_suite weft_experiment hwy::hwy)

weft_test(cloth_input_tests
  SOURCES collider_mesh_test.cpp seams_test.cpp
  LIBRARIES weft_cloth weft_export fmt::fmt)
