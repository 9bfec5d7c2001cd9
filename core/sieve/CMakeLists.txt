find_package(primesieve 11 REQUIRED)

# What the back ends share, and what drives them.
add_library(weft_primes STATIC
  cpu_backend.cpp
  estimates.cpp
  nth_prime.cpp
  tally_primes.cpp
  totals.cpp
  wide_sum.cpp)
target_link_libraries(weft_primes
  PUBLIC weft_settings
  PRIVATE fmt::fmt primesieve::primesieve TBB::tbb Threads::Threads)

add_library(weft_sieve STATIC
  parameters.cpp
  prime_file.cpp
  sieve_kind.cpp
  tables.cpp)
target_link_libraries(weft_sieve PUBLIC weft_primes weft_experiment PRIVATE fmt::fmt)
