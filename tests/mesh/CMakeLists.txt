weft_test(mesh_test
  SOURCES formats_test.cpp gltf_test.cpp repair_test.cpp triangulate_test.cpp
  LIBRARIES weft_mesh)
