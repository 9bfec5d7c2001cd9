add_library(weft_data STATIC npy.cpp npy_header.cpp table.cpp unicode.cpp)
target_link_libraries(weft_data PUBLIC weft_settings weft_io PRIVATE fmt::fmt)
