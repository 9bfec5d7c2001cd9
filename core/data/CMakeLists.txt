add_library(weft_data STATIC table.cpp)
target_link_libraries(weft_data PUBLIC weft_settings weft_io PRIVATE fmt::fmt)
