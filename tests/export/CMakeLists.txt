find_package(assimp REQUIRED)
find_program(WEFT_BLENDER blender)

weft_test(export_tests
  SOURCES animation_test.cpp blender_test.cpp file_namer_test.cpp frame_test.cpp
  LIBRARIES weft_export weft_mesh assimp::assimp)
target_compile_definitions(export_tests PRIVATE WEFT_BLENDER="$<$<BOOL:${WEFT_BLENDER}>:${WEFT_BLENDER}>")
