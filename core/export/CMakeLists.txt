add_library(weft_export STATIC
  export_file.cpp file_namer.cpp frame_files.cpp frame_writer.cpp mesh_sequence_writer.cpp point_cache_writer.cpp
  series_writer.cpp texture_seams.cpp
  gltf/actor.cpp gltf/container.cpp gltf/document.cpp gltf/writer.cpp)
target_link_libraries(weft_export PUBLIC weft_settings weft_experiment PRIVATE fmt::fmt)
