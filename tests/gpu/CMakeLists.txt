weft_test(gpu_tests
  SOURCES cloth_test.cpp runtime_test.cpp test_kernels.cu
  LIBRARIES weft_cloth_suite weft_gpu)
