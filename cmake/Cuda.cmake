set(WEFT_HAS_CUDA OFF)
set(WEFT_NO_CUDA_REASON "this build has no CUDA back end")
