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

/// Before a short loop whose arrays must stay in registers.
#if defined(__CUDA_ARCH__)
#define WEFT_UNROLL _Pragma("unroll")
#elif defined(__GNUC__) && !defined(__CUDACC__)
#define WEFT_UNROLL _Pragma("GCC unroll 16")
#else
#define WEFT_UNROLL
#endif

namespace weft::cloth {

template <class T>
struct Vec3 {
    T x, y, z;

    bool operator==(const Vec3&) const = default;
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

/// a b + c. Fused operations are spelt out, and the steppers are compiled to form no others: left to itself,
/// a compiler rounds two copies of one formula differently, and patches would disagree about their halos.
template <class T>
WEFT_MATH T mulAdd(const T& a, const T& b, const T& c) {
    return a * b + c;
}

/// c - a b
template <class T>
WEFT_MATH T mulTake(const T& a, const T& b, const T& c) {
    return c - a * b;
}

#ifdef __CUDA_ARCH__
WEFT_MATH float mulAdd(float a, float b, float c) {
    return fmaf(a, b, c);
}

WEFT_MATH float mulTake(float a, float b, float c) {
    return fmaf(-a, b, c);
}
#endif

template <class T>
WEFT_MATH Vec3<T> mulAdd(const Vec3<T>& a, const T& b, const Vec3<T>& c) {
    return {mulAdd(a.x, b, c.x), mulAdd(a.y, b, c.y), mulAdd(a.z, b, c.z)};
}

template <class T>
WEFT_MATH Vec3<T> mulTake(const Vec3<T>& a, const T& b, const Vec3<T>& c) {
    return {mulTake(a.x, b, c.x), mulTake(a.y, b, c.y), mulTake(a.z, b, c.z)};
}

/// a p + b q, for numbers or vectors a and b.
template <class Value, class T>
WEFT_MATH Value blend(const Value& a, const T& p, const Value& b, const T& q) {
    return mulAdd(a, p, b * q);
}

template <class Value, class T>
WEFT_MATH Value blend(const Value (&values)[3], const T& p, const T& q, const T& r) {
    return mulAdd(values[0], p, blend(values[1], q, values[2], r));
}

template <class T>
WEFT_MATH T dot(const Vec3<T>& a, const Vec3<T>& b) {
    return mulAdd(a.x, b.x, blend(a.y, b.y, a.z, b.z));
}

template <class T>
WEFT_MATH Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
    return {mulTake(a.z, b.y, a.y * b.z), mulTake(a.x, b.z, a.z * b.x), mulTake(a.y, b.x, a.x * b.y)};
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
