#include "CHoldall.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>

bool holdall_sha256_has_instructions(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_SSE4_1) || !(c & bit_SSSE3)) return false;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_SHA);
}

__attribute__((target("sha,sse4.1,ssse3")))
void holdall_sha256_blocks(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]) {
    const __m128i big_endian = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
    // The round instruction wants the eight words split this way.
    __m128i abef = _mm_set_epi32((int)state[0], (int)state[1], (int)state[4], (int)state[5]);
    __m128i cdgh = _mm_set_epi32((int)state[2], (int)state[3], (int)state[6], (int)state[7]);
    for (; blocks > 0; blocks--, data += 64) {
        const __m128i abef_before = abef, cdgh_before = cdgh;
        __m128i words[4];
#pragma clang loop unroll(full)
        for (int step = 0; step < 16; step++) {
            __m128i next;
            if (step < 4) {
                next = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)(data + 16 * step)), big_endian);
            } else {
                const __m128i newest = words[(step + 3) % 4];
                next = _mm_sha256msg1_epu32(words[step % 4], words[(step + 1) % 4]);
                next = _mm_add_epi32(next, _mm_alignr_epi8(newest, words[(step + 2) % 4], 4));
                next = _mm_sha256msg2_epu32(next, newest);
            }
            words[step % 4] = next;
            const __m128i keyed = _mm_add_epi32(next, _mm_loadu_si128((const __m128i *)(constants + 4 * step)));
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, keyed);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_shuffle_epi32(keyed, 0x0E));
        }
        abef = _mm_add_epi32(abef, abef_before);
        cdgh = _mm_add_epi32(cdgh, cdgh_before);
    }
    uint32_t lanes[8];
    _mm_storeu_si128((__m128i *)lanes, abef);
    _mm_storeu_si128((__m128i *)(lanes + 4), cdgh);
    const int lane_of_word[8] = {3, 2, 7, 6, 1, 0, 5, 4};
    for (int word = 0; word < 8; word++) state[word] = lanes[lane_of_word[word]];
}

#elif defined(__aarch64__)
#include <arm_neon.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

bool holdall_sha256_has_instructions(void) {
#ifdef __linux__
    const unsigned long sha2_capability = 1 << 6;
    return getauxval(AT_HWCAP) & sha2_capability;
#else
    return true;  // Every 64-bit Apple processor has them.
#endif
}

__attribute__((target("sha2")))
void holdall_sha256_blocks(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]) {
    uint32x4_t abcd = vld1q_u32(state), efgh = vld1q_u32(state + 4);
    for (; blocks > 0; blocks--, data += 64) {
        const uint32x4_t abcd_before = abcd, efgh_before = efgh;
        uint32x4_t words[4];
#pragma clang loop unroll(full)
        for (int step = 0; step < 16; step++) {
            words[step % 4] = step < 4
                ? vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(data + 16 * step)))
                : vsha256su1q_u32(vsha256su0q_u32(words[step % 4], words[(step + 1) % 4]),
                                  words[(step + 2) % 4], words[(step + 3) % 4]);
            const uint32x4_t keyed = vaddq_u32(words[step % 4], vld1q_u32(constants + 4 * step));
            const uint32x4_t previous = abcd;
            abcd = vsha256hq_u32(abcd, efgh, keyed);
            efgh = vsha256h2q_u32(efgh, previous, keyed);
        }
        abcd = vaddq_u32(abcd, abcd_before);
        efgh = vaddq_u32(efgh, efgh_before);
    }
    vst1q_u32(state, abcd);
    vst1q_u32(state + 4, efgh);
}

#else
#include <stdlib.h>

bool holdall_sha256_has_instructions(void) { return false; }

void holdall_sha256_blocks(uint32_t state[8], const uint8_t *data, size_t blocks, const uint32_t constants[64]) {
    abort();
}
#endif
