find_package(primesieve 11 REQUIRED)

# What every back end must pass.
add_library(weft_sieve_suite OBJECT backend_test.cpp)
target_link_libraries(weft_sieve_suite PUBLIC weft_primes GTest::gtest PRIVATE fmt::fmt primesieve::primesieve)

weft_test(sieve_tests
  SOURCES cpu_test.cpp estimates_test.cpp kind_test.cpp
  LIBRARIES weft_sieve_suite weft_sieve)
