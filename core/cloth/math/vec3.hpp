#pragma once

// The headers in this folder are the one source of the cloth's maths. `Real` is float on the GPU and a vector
// of floats on the CPU, so they use no library call and do not branch on a Real.

#include <cmath>
#include <cstdint>

#if defined(__CUDACC__)
#define WEFT_MATH __host__ __device__ __forceinline__
#elif defined(_MSC_VER)
#define WEFT_MATH __forceinline
#else
#define WEFT_MATH inline __attribute__((always_inline))
#endif

namespace weft::cloth {

template <class T>
struct Vec3 {
    T x, y, z;
};

template <class T>
WEFT_MATH Vec3<T> operator+(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
WEFT_MATH Vec3<T> operator-(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
WEFT_MATH Vec3<T> operator*(const Vec3<T>& a, const T& factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

template <class T>
WEFT_MATH T dot(const Vec3<T>& a, const Vec3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
WEFT_MATH Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WEFT_MATH float larger(float a, float b) {
#ifdef __CUDA_ARCH__
    return fmaxf(a, b);
#else
    return a > b ? a : b;
#endif
}

WEFT_MATH float smaller(float a, float b) {
    return -larger(-a, -b);
}

WEFT_MATH float magnitude(float a) {
    return fabsf(a);
}

/// For normal, positive numbers.
WEFT_MATH float inverseRoot(float a) {
#ifdef __CUDA_ARCH__
    return rsqrtf(a);
#else
    return 1.0F / sqrtf(a);
#endif
}

/// Positions and summed forces are integers modulo 2^32. Their differences and sums are exact, so nothing
/// depends on where the cloth is or in which order threads add.
using Word = std::uint32_t;

WEFT_MATH Word roundToWord(float a) {
#ifdef __CUDA_ARCH__
    return static_cast<Word>(__float2int_rn(a));
#else
    return static_cast<Word>(llrintf(a));
#endif
}

WEFT_MATH float toReal(Word a) {
    return static_cast<float>(static_cast<std::int32_t>(a));
}

template <class Real>
WEFT_MATH auto roundToWords(const Vec3<Real>& a) -> Vec3<decltype(roundToWord(a.x))> {
    return {roundToWord(a.x), roundToWord(a.y), roundToWord(a.z)};
}

template <class Words>
WEFT_MATH auto toReals(const Vec3<Words>& a) -> Vec3<decltype(toReal(a.x))> {
    return {toReal(a.x), toReal(a.y), toReal(a.z)};
}

template <class Real>
WEFT_MATH Real largestComponent(const Vec3<Real>& a) {
    return larger(larger(magnitude(a.x), magnitude(a.y)), magnitude(a.z));
}

}  // namespace weft::cloth
