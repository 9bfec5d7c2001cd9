add_library(weft_data STATIC
  npy.cpp npy_header.cpp table.cpp unicode.cpp
  csv/cell.cpp csv/columns.cpp csv/heading.cpp csv/layout.cpp csv/read.cpp csv/rows.cpp csv/separator.cpp
  csv/survey.cpp csv/units.cpp csv/write.cpp)
target_link_libraries(weft_data PUBLIC weft_settings weft_io PRIVATE fmt::fmt)
