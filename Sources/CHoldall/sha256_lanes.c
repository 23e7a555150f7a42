// SHA-256 of many messages at once, each in one lane of a vector. One message alone cannot use vectors, since every
// round needs the result of the round before.
#include <string.h>

#include "CHoldall.h"

enum { lane_count = HOLDALL_SHA256_LANES };

// The same word of every message.
typedef uint32_t Words __attribute__((vector_size(4 * lane_count)));

#define ROTATED(word, count) ((word) >> (count) | (word) << (32 - (count)))
#define ALWAYS_INLINE static inline __attribute__((always_inline))

// Reads one block of each message, and turns these rows into columns. Four perfect shuffles do that for 16 of them.
ALWAYS_INLINE void load(Words words[16], const uint8_t *const data[lane_count], size_t offset) {
    for (int lane = 0; lane < lane_count; lane++) memcpy(&words[lane], data[lane] + offset, sizeof(Words));
#pragma clang loop unroll(full)
    for (int pass = 0; pass < 4; pass++) {
        Words shuffled[16];
#pragma clang loop unroll(full)
        for (int row = 0; row < 8; row++) {
            const Words top = words[row], bottom = words[row + 8];
            shuffled[2 * row] = __builtin_shufflevector(top, bottom, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            shuffled[2 * row + 1] =
                __builtin_shufflevector(top, bottom, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
        memcpy(words, shuffled, sizeof shuffled);
    }
    // The standard's words are big-endian.
    for (int index = 0; index < 16; index++) {
        words[index] = (ROTATED(words[index], 8) & 0xFF00FF00) | (ROTATED(words[index], 24) & 0x00FF00FF);
    }
}

ALWAYS_INLINE void fold(uint32_t *states, const uint8_t *const data[lane_count], size_t blocks, const uint32_t *constants) {
    Words state[8], words[16];
    memcpy(state, states, sizeof state);
    for (size_t block = 0; block < blocks; block++) {
        load(words, data, 64 * block);
        // The letters are the standard's names for the working words.
        Words a = state[0], b = state[1], c = state[2], d = state[3];
        Words e = state[4], f = state[5], g = state[6], h = state[7];
        for (int round = 0; round < 64; round += 16) {
#pragma clang loop unroll(full)
            for (int index = 0; index < 16; index++) {
                if (round > 0) {
                    const Words far = words[(index + 1) % 16], near = words[(index + 14) % 16];
                    words[index] += words[(index + 9) % 16] + (ROTATED(far, 7) ^ ROTATED(far, 18) ^ far >> 3)
                        + (ROTATED(near, 17) ^ ROTATED(near, 19) ^ near >> 10);
                }
                const Words first = h + constants[round + index] + words[index] + (g ^ (e & (f ^ g)))
                    + (ROTATED(e, 6) ^ ROTATED(e, 11) ^ ROTATED(e, 25));
                const Words second = ((a & b) | (c & (a | b))) + (ROTATED(a, 2) ^ ROTATED(a, 13) ^ ROTATED(a, 22));
                h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
            }
        }
        const Words mixed[8] = {a, b, c, d, e, f, g, h};
        for (int word = 0; word < 8; word++) state[word] += mixed[word];
    }
    memcpy(states, state, sizeof state);
}

#if defined(__x86_64__)
// The same code is compiled again for each size of vector.
__attribute__((target("avx512f"), min_vector_width(512)))
static void fold_with_avx512(uint32_t *states, const uint8_t *const *data, size_t blocks, const uint32_t *constants) {
    fold(states, data, blocks, constants);
}

__attribute__((target("avx2")))
static void fold_with_avx2(uint32_t *states, const uint8_t *const *data, size_t blocks, const uint32_t *constants) {
    fold(states, data, blocks, constants);
}
#endif

bool holdall_sha256_lanes_fit_one_vector(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx512f");
#else
    return false;
#endif
}

void holdall_sha256_lanes(uint32_t *states, const uint8_t *const *data, size_t blocks, const uint32_t constants[64]) {
#if defined(__x86_64__)
    if (holdall_sha256_lanes_fit_one_vector()) return fold_with_avx512(states, data, blocks, constants);
    if (__builtin_cpu_supports("avx2")) return fold_with_avx2(states, data, blocks, constants);
#endif
    fold(states, data, blocks, constants);
}
